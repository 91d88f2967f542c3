/** Lets text that was wrapped to a fixed width, as mail and wire copy are, fill the reader. */

import { max } from "d3-array";
import type { Run } from "../data/types";

// The widths that text gets wrapped to. Narrower lines are verse or lists; wider are paragraphs.
const NARROWEST = 56;
const WIDEST = 100;

/** Replaces only line breaks that wrapping made, each with spaces, so marks stay in place. */
export function reflow(runs: Run[]): Run[] {
  const lines = runs
    .map(({ text }) => text)
    .join("")
    .split("\n");
  const width = max(lines, (line) => line.length) ?? 0;
  if (width < NARROWEST || width > WIDEST) return runs;

  const flowed = lines
    .map((line, at) =>
      wraps(line, lines[at + 1] ?? "", width) ? `${line.replace("\r", " ")} ` : `${line}\n`,
    )
    .join("");
  let end = 0;
  return runs.map(({ text, marked }) => {
    end += text.length;
    return { text: flowed.slice(end - text.length, end), marked };
  });
}

function wraps(line: string, next: string, width: number): boolean {
  // An indent, a bullet or a quoting mark starts a line on purpose, and wide gaps mean a table.
  const word = /^[\p{L}\p{N}"'(<$]\S*/u.exec(next)?.[0];
  if (!word || /^\d+[.)]$/.test(word) || /\S {3}|\t/.test(line)) return false;
  const filled = (line.length + 1 + word.length) / width;
  return filled > 0.85 || (filled > 0.5 && !/[.:!?]\s*$/.test(line));
}
