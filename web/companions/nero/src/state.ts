import { batch, signal } from "@preact/signals";
import { ask } from "./api";
import type { Frame, Lesson, Overview, Sample } from "./types";

export const TICKS_A_SECOND = 60;

// The page is drawn only once these two have loaded.
export const overview = signal(undefined as unknown as Overview);
export const lesson = signal(undefined as unknown as Lesson);
export const frame = signal<Frame | null>(null);
export const history = signal<Sample[]>([]);
export const view = signal<"train" | "battle">("train");
export const paused = signal(false);
export const speed = signal(4);
export const watched = signal<number | null>(null);
export const problem = signal<string | null>(null);

let taught: Lesson | undefined;

export function change(part: Partial<Lesson>) {
  lesson.value = { ...lesson.value, ...part };
}

export function report(error: unknown) {
  problem.value = (error as Error).message;
}

/** A request that may change the team, its lesson or its checkpoints. True if it worked. */
export async function command(path: string, body?: object): Promise<boolean> {
  try {
    await teach();
    const answer = await ask<Overview>(path, body);
    taught = answer.lesson;
    batch(() => {
      overview.value = answer;
      lesson.value = answer.lesson;
      history.value = [];
      problem.value = null;
    });
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

async function teach() {
  if (lesson.value === taught) return;
  taught = lesson.value;
  await ask("lesson", { team: overview.value.team, lesson: taught });
}

/** The page drives the training, which therefore rests while the page is hidden or closed. */
export async function drive() {
  let owed = 0;
  let before = performance.now();
  for (;;) {
    const now = await new Promise<number>(requestAnimationFrame);
    const running = view.value === "train" && !paused.value;
    const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.25);
    owed = running ? owed + seconds * TICKS_A_SECOND * speed.value : 0;
    before = now;
    const ticks = Math.floor(owed);
    owed -= ticks;
    try {
      await teach();
      if (view.value === "train") await advance(ticks);
    } catch (error) {
      report(error);
      paused.value = true;
      await rest(2000);
    }
    if (!running) await rest(100);
  }
}

async function advance(ticks: number) {
  const plotted = history.value.at(-1)?.tick ?? 0;
  const next = await ask<Frame>("advance", { ticks, watched: watched.value, plotted });
  batch(() => {
    frame.value = next;
    if (next.history) history.value = next.history;
  });
  if (next.team !== overview.value.team) await command("game"); // Another page has switched.
}

function rest(milliseconds: number) {
  return new Promise((done) => setTimeout(done, milliseconds));
}
