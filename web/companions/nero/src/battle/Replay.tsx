import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { SIDES } from "../arena/colours";
import { Painter } from "../arena/painter";
import { Choices } from "../shell/Choices";
import { overview, TICKS_A_SECOND } from "../state";
import type { Battle, Body } from "../types";

export const SIDE_NAMES = ["Blue", "Red"];
const REASONS = { elimination: "by elimination", capture: "by capture", time: "at the time limit" };

const pace = signal(1);

export function Replay({ battle }: { battle: Battle | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const place = useSignal(0); // In frames.
  const last = (battle?.frames.length ?? 1) - 1;

  useEffect(() => {
    if (!battle) return;
    const painter = new Painter(canvas.current as HTMLCanvasElement, overview.value.rules);
    let before: number | undefined;
    place.value = 0;
    let request = requestAnimationFrame(function play(now) {
      const ticks = ((now - (before ?? now)) / 1000) * TICKS_A_SECOND * pace.value;
      before = now;
      place.value = Math.min(place.value + ticks / battle.ticksAFrame, last);
      paint(painter, battle, place.value);
      request = requestAnimationFrame(play);
    });
    return () => cancelAnimationFrame(request);
  }, [battle]);

  const bodies = battle?.frames[Math.min(Math.floor(place.value), last)].bodies ?? [];
  const squads = [bodies.slice(0, battle?.sizes[0]), bodies.slice(battle?.sizes[0])];
  return (
    <section class="stage">
      <div class="bar">
        {squads.map((squad, side) => {
          const alive = squad.filter(([, , , health]) => health > 0).length;
          return (
            <label key={SIDE_NAMES[side]} class={`strength side-${side}`}>
              {SIDE_NAMES[side]} <b>{battle ? alive : "–"}</b>
              <progress max={squad.length || 1} value={alive} />
            </label>
          );
        })}
      </div>
      <div class="floor">
        <canvas ref={canvas} class="arena" aria-label="Battlefield" />
        {!battle && <p class="verdict caption">Pick two squads, then Fight. Nobody learns here.</p>}
        {battle && place.value === last && (
          <p class={`verdict side-${battle.winner}`} role="status">
            <strong>
              {battle.winner === null ? "A draw" : `${SIDE_NAMES[battle.winner]} wins`}
            </strong>
            {REASONS[battle.reason]}, {battle.survivors.join(" to ")}
          </p>
        )}
      </div>
      <div class="bar">
        <input
          type="range"
          class="spacer"
          aria-label="Time"
          disabled={!battle}
          max={last}
          value={place.value}
          onInput={(event) => (place.value = event.currentTarget.valueAsNumber)}
        />
        <Choices
          name="Replay speed"
          options={[
            [0, "Hold"],
            [0.25, "¼×"],
            [1, "1×"],
            [4, "4×"],
          ]}
          chosen={pace}
        />
      </div>
    </section>
  );
}

function paint(painter: Painter, battle: Battle, place: number) {
  const { bodies: from, captured } = battle.frames[Math.floor(place)];
  const { bodies: to } = battle.frames[Math.ceil(place)];
  const part = place % 1;
  const bodies = from.map(([x, y, heading, health, reloading, shot], i): Body => {
    const [dx, dy] = [(to[i][0] - x) * part, (to[i][1] - y) * part];
    return [x + dx, y + dy, heading, health, reloading - part * battle.ticksAFrame, shot];
  });
  const colours = bodies.map((_, i) => SIDES[i < battle.sizes[0] ? 0 : 1]);
  painter.begin();
  for (const side of [0, 1]) painter.base(battle.bases[side], SIDES[side], captured[1 - side]);
  for (const wall of battle.walls) painter.wall(wall);
  painter.robots(bodies, colours, place * battle.ticksAFrame);
  painter.shots(bodies, colours);
}
