import { signal, useSignalEffect } from "@preact/signals";
import { frame, lesson, view, watched } from "../state";

const STEPS: { title: string; text: string; done: () => boolean }[] = [
  {
    title: "Give them an enemy",
    text: "Fifty recruits, each with a random brain. Choose Dummy above, then click the far side of the arena.",
    done: () => lesson.value.enemies.length > 0,
  },
  {
    title: "Say what you want",
    text: "Drag Approach enemy to the right. Robots that do worst are replaced by children of the best.",
    done: () => lesson.value.rewards.approach_enemy > 0,
  },
  {
    title: "Watch them learn",
    text: "Nobody tells them how. Choose 16× to hurry evolution along, and see the fitness climb.",
    done: () => (frame.value?.children ?? 0) > 400,
  },
  {
    title: "Look inside one",
    text: "Click a robot, or Show the fittest. Links light up as its senses drive it.",
    done: () => watched.value !== null,
  },
  {
    title: "Teach them to shoot",
    text: "Raise Hit target too. Drag the dummy about, so that they learn to hunt and not one route.",
    done: () => lesson.value.rewards.hit_target > 0,
  },
  {
    title: "To battle",
    text: "When their shots land, open Battle and field them against an untrained squad.",
    done: () => view.value === "battle",
  },
];

/** The step being shown, or null. The guide opens by itself for a team with nothing set. */
export const step = signal<number | null>(null);

export function openGuideIfNew() {
  const { rewards, enemies, flags, walls } = lesson.value;
  const untouched = !Object.values(rewards).some(Boolean) && !enemies[0] && !flags[0] && !walls[0];
  if (untouched) step.value = 0;
}

export function Guide() {
  useSignalEffect(() => {
    if (step.value !== null && STEPS[step.value].done()) {
      step.value = step.value + 1 < STEPS.length ? step.value + 1 : null;
    }
  });
  if (step.value === null) return <Hint />;
  const { title, text } = STEPS[step.value];
  return (
    <section class="guide" aria-label="First lesson" aria-live="polite">
      <b>
        {step.value + 1}/{STEPS.length}
      </b>
      <p>
        <strong>{title}</strong>
        {text}
      </p>
      <button type="button" class="link" onClick={() => (step.value = null)}>
        Skip
      </button>
    </section>
  );
}

function Hint() {
  const idle = !Object.values(lesson.value.rewards).some(Boolean);
  return (
    <p class="hint">
      {idle
        ? "Every reward is at 0, so nobody is being replaced."
        : "Drag anything to move it. Right-click erases. Space pauses."}
    </p>
  );
}
