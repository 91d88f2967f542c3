/** A story as far as it has been opened. A card keeps its cell, whatever is opened later. */

import { least, range, sum } from "d3-array";
import type { Preview } from "../../data/types";

/** The API's branch. */
export interface Turn {
  preview: Preview;
  words: string[];
  days: number;
  documents: number;
}

export interface Card extends Turn {
  parent: Card | null;
  column: number;
  /** 0 for the first article. Later ones are below it, and earlier ones above. */
  level: number;
  /** Among its siblings, how many have an earlier date. */
  rank: number;
  /** How many families were on its level first, which keeps its lines off theirs. */
  lane: number;
}

/** An article's id, and whether it was opened backwards. */
export type Opening = [id: string, backwards: boolean];

export function firstCard(preview: Preview): Card {
  const cell = { column: 0, level: 0, rank: 0, lane: 0 };
  return { preview, words: [], days: 0, documents: 0, parent: null, ...cell };
}

/**
 * The branches take the free cells nearest to their parent on the next level, side by side, and on
 * the side that crosses the fewest lines.
 */
export function branch(cards: Card[], parent: Card, turns: Turn[], backwards: boolean): Card[] {
  const level = parent.level + (backwards ? -1 : 1);
  const taken = cards.filter((card) => card.level === level);
  const reach = 3 * (taken.length + 1);
  const starts = range(-reach, reach + 1, 0.5)
    .map((offset) => parent.column + offset)
    .filter((start) =>
      taken.every(({ column }) => column <= start - 1 || column >= start + turns.length),
    );
  const cost = (start: number) => {
    const middle = start + (turns.length - 1) / 2;
    const crossed = sum(
      taken,
      (it) => +((it.column - middle) * ((it.parent?.column ?? 0) - parent.column) < 0),
    );
    return Math.abs(middle - parent.column) + 2 * crossed;
  };
  const start = least(starts, cost) ?? parent.column;
  const dates = [...new Set(turns.map(({ days }) => days))].sort((a, b) => a - b);
  return turns.map((turn, at) => ({
    ...turn,
    parent,
    column: start + at,
    level,
    lane: new Set(taken.map((card) => card.parent)).size,
    rank: dates.indexOf(turn.days),
  }));
}

export function readOpenings(text: string): Opening[] {
  try {
    return (JSON.parse(text) as Opening[]).map(([id, backwards]) => [String(id), !!backwards]);
  } catch {
    return [];
  }
}

const UNITS: [Intl.NumberFormatOptions["unit"], number][] = [
  ["year", 365.25],
  ["month", 30.44],
  ["week", 7],
  ["day", 1],
  ["hour", 1 / 24],
];

export function formatGap(days: number): string {
  const gap = Math.abs(days);
  const [unit, length] = UNITS.find(([it, size]) => gap >= size * (it === "day" ? 1 : 2)) ?? [
    "minute",
    1 / 1440,
  ];
  const amount = new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" });
  return `${amount.format(Math.max(Math.round(gap / length), 1))} ${days < 0 ? "earlier" : "later"}`;
}
