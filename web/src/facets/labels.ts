/** A facet's values, edges and ranges in words. */

import type { Facet } from "../data/types";
import type { Choice } from "../state/selection";

const DAY = { year: "numeric", month: "short", day: "numeric" } as const;
const MOMENT = { ...DAY, hour: "numeric", minute: "2-digit" } as const;
const UNITS: Record<string, Intl.DateTimeFormatOptions> = {
  minute: MOMENT,
  hour: MOMENT,
  day: DAY,
  week: DAY,
  month: { year: "numeric", month: "short" },
};
const numbers = new Intl.NumberFormat(undefined, {
  maximumSignificantDigits: 14,
  useGrouping: "min2",
});

/** The server counts dates as if in UTC, so that they show as they were written. */
export const dateFormat = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });

const unitFormat = (unit: string) => dateFormat(UNITS[unit] ?? { year: "numeric" });

export const formatValue = (value: string) => value || "(none)";

export function formatEdge({ kind, unit }: Facet, edge: number): string {
  return kind === "date" ? unitFormat(unit).format(edge) : numbers.format(edge);
}

/** From `low` up to, but not, `high`. */
export function formatRange({ kind, unit }: Facet, low: number, high: number): string {
  if (kind === "date") {
    return unitFormat(unit).formatRange(low, UNITS[unit] === MOMENT ? high : high - 1);
  }
  if (unit === "real") return `${numbers.format(low)} to under ${numbers.format(high)}`;
  return high - low <= 1
    ? numbers.format(low)
    : `${numbers.format(low)} to ${numbers.format(high - 1)}`;
}

export function formatChoice(facet: Facet | undefined, choice: Choice): string {
  const [low, high] = choice;
  const valid = (bound: unknown): bound is number =>
    typeof bound === "number" && (facet?.kind !== "date" || Math.abs(bound) < 8e15);
  if (facet && valid(low) && valid(high)) return formatRange(facet, low, high);
  return choice.map((value) => formatValue(String(value))).join(" or ");
}
