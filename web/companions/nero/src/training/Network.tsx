import { SIDES } from "../arena/colours";
import { frame, overview, watched } from "../state";
import type { Brain, Point } from "../types";

const [LEFT, RIGHT, ROW] = [98, 246, 13];

export function Network() {
  const brain = frame.value?.brain;
  const watchFittest = () => {
    watched.value = frame.value?.fittest ?? 0;
  };
  return (
    <>
      <h2>
        Network
        <button type="button" class="link" onClick={watchFittest}>
          Show the fittest
        </button>
      </h2>
      {brain ? <Diagram brain={brain} /> : <p class="empty">Click a robot to see how it thinks.</p>}
    </>
  );
}

function Diagram({ brain }: { brain: Brain }) {
  const { inputs, outputs } = overview.value.rules;
  const names = [...inputs, ...outputs];
  const height = (inputs.length + 1) * ROW;
  const depths = new Map(brain.links.map(([, target, depth]) => [target, depth]));
  const hidden = [...depths.keys()].filter((node) => node >= names.length).sort((a, b) => a - b);
  const places = new Map<number, Point>([
    ...inputs.map((_, i): [number, Point] => [i, [LEFT, (i + 1) * ROW]]),
    ...outputs.map((_, i): [number, Point] => [inputs.length + i, [RIGHT, (height * (i + 1)) / 4]]),
    ...hidden.map((node, i): [number, Point] => [
      node,
      [
        LEFT + (RIGHT - LEFT) * (0.1 + 0.8 * (depths.get(node) ?? 0)),
        (height * (i + 0.7)) / (hidden.length + 0.4),
      ],
    ]),
  ]);
  const tone = (value: number) => SIDES[value < 0 ? 1 : 0];
  return (
    <>
      <p class="caption">
        Robot {brain.birth + 1} ·{" "}
        {brain.mark === null ? "first life" : `mark ${brain.mark.toFixed(0)}`} ·{" "}
        {brain.links.length} links · {hidden.length} hidden
      </p>
      <svg class="network" viewBox={`0 0 290 ${height}`} role="img">
        <title>The robot's network</title>
        {brain.links.map(([source, target, , weight]) => {
          const [from, to] = [places.get(source), places.get(target)];
          if (!from || !to) return null;
          const signal = Math.abs(weight * (brain.values[source] ?? 0.5));
          return (
            <path
              key={`${source} ${target}`}
              d={curve(from, to)}
              stroke={tone(weight)}
              stroke-width={Math.min(0.3 + Math.abs(weight) / 4, 2.2)}
              stroke-dasharray={from[0] < to[0] ? undefined : "3 3"}
              opacity={Math.min(0.07 + signal / 3, 0.9)}
            />
          );
        })}
        {[...places].map(([node, [x, y]]) => {
          const value = brain.values[node] ?? 0;
          const input = node < inputs.length;
          return (
            <g key={node} transform={`translate(${x} ${y})`}>
              <circle r={input ? 3.5 : 6} class="socket" />
              <circle r={input ? 3.5 : 6} fill={tone(value)} opacity={Math.abs(value)} />
              <text x={input ? -8 : 10} y={3} text-anchor={input ? "end" : "start"}>
                {names[node]}
              </text>
            </g>
          );
        })}
      </svg>
    </>
  );
}

/** A recurrent link loops out and back. */
function curve([x1, y1]: Point, [x2, y2]: Point) {
  const [bend, lift] = x1 < x2 ? [(x2 - x1) / 2, 0] : [30, 28];
  return `M${x1} ${y1}C${x1 + bend} ${y1 - lift} ${x2 - bend} ${y2 - lift} ${x2} ${y2}`;
}
