/** The parts of the selection that are JSON in the address: reading them, and changing them. */

import { computed } from "@preact/signals";
import { EVERYTHING } from "./address";
import { address, go } from "./location";

/** Some of a category's values, or a range: from one number up to, but not, another. */
export type Choice = (string | number)[];

const lassoText = computed(() => address.value.lasso);
const facetsText = computed(() => address.value.facets);
const partsText = computed(() => address.value.parts);

/** x and y of each corner, in the map's units. */
export const lasso = computed(() => {
  const corners = parsed(lassoText.value);
  return Array.isArray(corners) && corners.every(Number.isFinite) ? (corners as number[]) : [];
});
/** By column. */
export const choices = computed(() => listsByName<Choice>(facetsText.value));
/** The views' own filters, by kind. */
export const parts = computed(() => listsByName<[value: string, caption: string]>(partsText.value));

export function setLasso(corners: number[]): void {
  go({ lasso: corners.length ? JSON.stringify(corners) : "", doc: null });
}

/** An empty choice takes the facet out of the selection. */
export function choose(column: string, choice: Choice, options = {}): void {
  go({ facets: changed(choices.peek(), column, choice), doc: null }, options);
}

export function toggleValue(column: string, value: string): void {
  const now = choices.peek().get(column) ?? [];
  choose(column, now.includes(value) ? now.filter((it) => it !== value) : [...now, value]);
}

/** Narrows by a kind of filter that a route's `PARTS` resolves. Null takes it away. */
export function setPart(kind: string, part: { value: string; caption: string } | null): void {
  go({ parts: changed(parts.peek(), kind, part ? [part.value, part.caption] : []), doc: null });
}

export function clearSelection(): void {
  go(EVERYTHING);
}

function changed(lists: Map<string, unknown[]>, name: string, list: unknown[]): string {
  const kept = [...new Map(lists).set(name, list)].filter(([, each]) => each.length);
  return kept.length ? JSON.stringify(Object.fromEntries(kept)) : "";
}

export function listsByName<T>(text: string): Map<string, T> {
  const entries = Object.entries(parsed(text) ?? {}).filter(([, list]) => Array.isArray(list));
  return new Map(entries as [string, T][]);
}

function parsed(text: string): object | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
