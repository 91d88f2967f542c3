/** Topics over time, as each one's share of each period's documents. */

import { max, sum, transpose } from "d3-array";
import { useState } from "preact/hooks";
import type { Facet } from "../../data/types";
import { formatRange } from "../../facets/labels";
import { ticksOf } from "../../facets/ticks";
import { formatShare } from "../../shell/format";
import { type Timeline, type Topic, topicStyle } from "./data";

/** By topic and period. A period without documents has zeros. */
export function sharesOf({ documents }: Timeline): number[][] {
  const totals = transpose<number>(documents).map((period) => sum(period));
  return documents.map((row) => row.map((it, at) => it / (totals[at] || 1)));
}

/** A column for each period, in a box that is 1 high and 1 wide a period. */
const columns = (heights: number[], below: (at: number) => number) =>
  heights
    .map((height, at) => (height ? `M${at + 0.06} ${1 - below(at)}v${-height}h.88v${height}z` : ""))
    .join("");

interface Props {
  topics: Topic[];
  timeline: Timeline;
  picked: number | null;
  onPick(topic: Topic): void;
}

export function Course({ topics, timeline, picked, onPick }: Props) {
  const [pointed, point] = useState<{ topic: Topic; at: number } | null>(null);
  const shares = sharesOf(timeline);
  const { edges } = timeline;
  const periods = edges.length - 1;
  const axis: Facet = { ...timeline, column: "", kind: "date", values: [], totals: [] };
  // The picked topic stands on the axis, where its course can be read.
  const stack = topics.toSorted((a, b) => Number(b.id === picked) - Number(a.id === picked));
  const lit = pointed?.topic.id ?? picked;
  return (
    <figure class="course">
      <figcaption>
        <h3>Share over time</h3>
        {pointed && (
          <span class="soft clipped">
            <bdi>{pointed.topic.name}</bdi> · {formatShare(shares[pointed.topic.id][pointed.at])} ·{" "}
            {formatRange(axis, edges[pointed.at], edges[pointed.at + 1])}
          </span>
        )}
      </figcaption>
      <svg
        viewBox={`0 0 ${periods} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Topics over time"
        onPointerLeave={() => point(null)}
      >
        {stack.map((topic, place) => (
          <path
            key={topic.id}
            d={columns(shares[topic.id], (at) =>
              sum(stack.slice(0, place), (it) => shares[it.id][at]),
            )}
            style={topicStyle(topic.id)}
            opacity={lit === null || lit === topic.id ? 1 : 0.22}
            onPointerUp={() => onPick(topic)}
            onPointerMove={({ currentTarget, clientX }) => {
              const box = (currentTarget.ownerSVGElement as Element).getBoundingClientRect();
              const at = Math.floor((periods * (clientX - box.x)) / box.width);
              point({ topic, at: Math.max(0, Math.min(at, periods - 1)) });
            }}
          />
        ))}
      </svg>
      <div class="axis soft">
        {ticksOf(axis, 8).map(({ at, label }) => (
          <span key={at} style={{ left: `${(100 * at) / periods}%` }}>
            {label}
          </span>
        ))}
      </div>
    </figure>
  );
}

/** One topic's course, on a scale of its own. */
export function Spark({ shares }: { shares: number[] }) {
  const most = max(shares) || 1;
  const heights = shares.map((share) => share / most);
  return (
    <svg
      class="spark"
      viewBox={`0 0 ${shares.length} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={columns(heights, () => 0)} />
    </svg>
  );
}
