/** Which edges of a histogram to label. Dates are labelled where a round period starts. */

import { range } from "d3-array";
import type { Facet } from "../data/types";
import { dateFormat, formatEdge } from "./labels";

export interface Tick {
  at: number;
  label: string;
}

type Period = [count: (date: Date) => number, options: Intl.DateTimeFormatOptions];

const every = (steps: number[], [count, options]: Period) =>
  steps.map((step): Period => [(date) => Math.floor(count(date) / step), options]);

// Finest first. Each counts the periods up to a date.
const PERIODS = [
  ...every([5, 15, 30, 60, 180, 360], [(it) => +it / 6e4, { hour: "numeric", minute: "2-digit" }]),
  ...every([1, 2, 7, 14], [(it) => +it / 864e5 + 3, { month: "short", day: "numeric" }]),
  ...every(
    [1, 3, 6],
    [(it) => 12 * it.getUTCFullYear() + it.getUTCMonth(), { month: "short", year: "numeric" }],
  ),
  ...every(
    [1, 2, 5, 10, 20, 50, 100, 500, 2000],
    [(it) => it.getUTCFullYear(), { year: "numeric" }],
  ),
];

export function ticksOf(facet: Facet, most: number): Tick[] {
  const { edges, kind, unit } = facet;
  const bins = edges.length - 1;
  if (kind === "number") {
    // A bin that holds one whole number is labelled in its middle.
    const single = unit === "whole" && edges[bins] - edges[0] === bins;
    const step = Math.ceil(bins / most);
    return range(0, single ? bins : bins + 1, step).map((at) => ({
      at: single ? at + 0.5 : at,
      label: formatEdge(facet, edges[at]),
    }));
  }
  for (const [count, options] of PERIODS) {
    const counts = edges.map((edge) => count(new Date(edge)));
    const starts = range(bins).filter(
      (at) => counts[at] !== count(new Date(at ? edges[at - 1] : edges[0] - 1)),
    );
    if (starts.length && counts[bins - 1] - counts[0] <= most) {
      return starts.map((at) => ({ at, label: dateFormat(options).format(edges[at]) }));
    }
  }
  return [];
}
