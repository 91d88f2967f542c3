import { speciesColour } from "../arena/colours";
import { history } from "../state";
import type { Sample } from "../types";

export function Plots() {
  const samples = history.value;
  const last = samples.at(-1);
  const [start, end] = [samples[0]?.tick ?? 0, last?.tick ?? 1];
  const points = (height: (sample: Sample) => number) =>
    samples.map((at) => `${(100 * (at.tick - start)) / (end - start || 1)},${100 - height(at)}`);
  const kinds = [...new Set(samples.flatMap(({ species }) => Object.keys(species).map(Number)))];
  const area = (height: (sample: Sample) => number) => `0,100 ${points(height)} 100,100`;
  return (
    <>
      <h2>
        Fitness
        <span>
          best <b class="best">{last?.best.toFixed(0) ?? "–"}</b> mean{" "}
          <b data-testid="mean">{last?.mean.toFixed(0) ?? "–"}</b>
        </span>
      </h2>
      <svg class="plot" viewBox="0 0 100 100" preserveAspectRatio="none" role="img">
        <title>The best and the mean mark out of 100, over time</title>
        <path class="rule" d="M0 25H100M0 50H100M0 75H100" />
        <polygon class="fill" points={area(({ mean }) => mean)} />
        <polyline class="best" points={`${points(({ best }) => best)}`} />
        <polyline class="mean" points={`${points(({ mean }) => mean)}`} />
      </svg>
      <h2>
        Species <span>{last ? Object.keys(last.species).length : "–"} alive</span>
      </h2>
      <svg class="plot species" viewBox="0 0 100 100" preserveAspectRatio="none" role="img">
        <title>The size of each species, over time</title>
        {kinds
          .sort((a, b) => b - a)
          .map((kind) => (
            <polygon key={kind} fill={speciesColour(kind)} points={area((at) => upTo(at, kind))} />
          ))}
      </svg>
    </>
  );
}

/** The percentage of the team in this species and those numbered below it. */
function upTo({ species }: Sample, kind: number) {
  let [below, all] = [0, 0];
  for (const [number, size] of Object.entries(species)) {
    all += size;
    if (+number <= kind) below += size;
  }
  return (100 * below) / all;
}
