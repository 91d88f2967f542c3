import type { Tool } from "../arena/editing";
import { Choices } from "../shell/Choices";
import { frame, paused, speed } from "../state";
import { Arena, tool } from "./Arena";
import { Guide } from "./Guide";
import { Network } from "./Network";
import { Orders } from "./Orders";
import { Plots } from "./Plots";
import "./training.css";

const TOOLS: [Tool, string, string][] = [
  ["move", "Move", "Drag things, or click a robot"],
  ["wall", "Wall", "Drag to draw a wall"],
  ["flag", "Flag", "Click to plant a flag"],
  ["dummy", "Dummy", "An enemy that stands still"],
  ["turret", "Turret", "An enemy that aims and fires"],
  ["rover", "Rover", "An enemy that roams and fires"],
  ["erase", "Erase", "Click a thing to remove it"],
];
const SPEEDS: [number, string][] = [
  [1, "1×"],
  [4, "4×"],
  [16, "16×"],
  [5000, "Max"],
];

export function TrainingView({ hidden }: { hidden: boolean }) {
  return (
    <main hidden={hidden}>
      <Orders />
      <section class="stage">
        <div class="bar">
          <Choices name="Tool" options={TOOLS} chosen={tool} />
          <span class="spacer" />
          <button type="button" class="pause" onClick={() => (paused.value = !paused.value)}>
            {paused.value ? "Resume" : "Pause"}
          </button>
          <Choices name="Speed" options={SPEEDS} chosen={speed} />
        </div>
        <div class="floor">
          <Arena />
        </div>
        <Guide />
      </section>
      <aside class="panel">
        <Counts />
        <Plots />
        <Network />
      </aside>
    </main>
  );
}

function Counts() {
  return (
    <dl class="counts">
      <div>
        <dt>Robots bred</dt>
        <dd data-testid="bred">{frame.value?.children.toLocaleString()}</dd>
      </div>
      <div>
        <dt>Ticks</dt>
        <dd data-testid="ticks">{frame.value?.tick.toLocaleString()}</dd>
      </div>
    </dl>
  );
}
