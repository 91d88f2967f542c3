/** The labelling API, as `server/routes/labelling.py` defines it, and what the view remembers. */

import { signal } from "@preact/signals";
import { sendJson } from "../../data/api";
import type { Preview, Reading } from "../../data/types";
import { parts, setPart } from "../../state/selection";

export interface Desk {
  standing: {
    classes: { name: string; labels: number; predicted: number }[];
    accuracy: number | null;
    doubts: { row: number; label: string; predicted: string; probability: number }[];
    step: number | null;
    caption: string | null;
    label: string | null;
    probabilities: number[] | null;
  };
  selected: number;
  document: Reading | null;
  doubted: Preview[];
  column: string | null;
}

/** A class's key is the one at its place. S and U skip and undo. */
export const KEYS = [..."1234567890qwertyiopadfghjklzxcvbnm"];
// They travel in the address of each request.
const MOST_SKIPPED = 500;

/** Counts the changes, so that whatever shows labels loads again. */
export const revision = signal(0);
export const hasLabels = signal(false);
export const saving = signal(false);
export const problem = signal<string | null>(null);
export const skipped = signal<number[]>([]);

export function skip(row: number): void {
  skipped.value = [...skipped.value, row].slice(-MOST_SKIPPED);
}

/** Stores a change. A failure is thrown, for a dialog to show. */
export async function store(...request: Parameters<typeof sendJson>): Promise<void> {
  saving.value = true;
  problem.value = null;
  try {
    await sendJson(...request);
  } finally {
    revision.value++;
    saving.value = false;
  }
}

/** Stores a change, and says whether that worked. A failure is shown in the view. */
export function change(...request: Parameters<typeof sendJson>): Promise<boolean> {
  return store(...request).then(
    () => true,
    (reason: Error) => {
      problem.value = `That was not stored. ${reason.message}`;
      return false;
    },
  );
}

export const isShown = (name: string) => parts.value.get("predicted")?.[0] === name;

/** Selects the documents that are predicted as a class, or stops selecting them. */
export function toggleShown(name: string): void {
  setPart("predicted", isShown(name) ? null : { value: name, caption: `Predicted: ${name}` });
}
