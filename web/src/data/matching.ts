/** The search of an exported page, which has no index: it scans the texts. */

import type { Run } from "./types";

export interface Clause {
  need: "" | "+" | "-";
  pattern: RegExp;
}

// In these scripts a word may start anywhere.
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;

/** Words match the start of a word. Quotes ask for a phrase, + requires and - rules out. */
export function parseQuery(query: string): Clause[] {
  return [...query.matchAll(/([+-]?)(?:"([^"]*)"?|(\S+))/g)].flatMap(([, sign, phrase, word]) => {
    const words = fold(phrase ?? word).match(/[\p{L}\p{N}\p{M}]+/gu);
    if (!words) return [];
    const start = UNSPACED.test(words[0]) ? "" : "(?<![\\p{L}\\p{N}])";
    const pattern = new RegExp(start + words.join("[^\\p{L}\\p{N}]+"), "gu");
    return [{ need: sign as Clause["need"], pattern }];
  });
}

/** Lower case without accents. Each character keeps its length, so places carry over. */
export function fold(text: string): string {
  return text.replace(/[À-ɏΆ-ώḀ-ỿ]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();
}

/** BM25 for each folded text, or 0 where it does not match. */
export function score(texts: string[], clauses: Clause[]): Float32Array {
  const scores = new Float32Array(texts.length);
  const usual = texts.reduce((sum, text) => sum + text.length, 1) / texts.length;
  if (clauses.length && clauses.every(({ need }) => need === "-")) scores.fill(1);
  for (const { need, pattern } of clauses) {
    const counts = texts.map((text) => text.match(pattern)?.length ?? 0);
    const rarity = Math.log(1 + texts.length / (1 + counts.filter(Boolean).length));
    counts.forEach((count, row) => {
      if (count ? need === "-" : need === "+") scores[row] = -Infinity;
      else scores[row] += (rarity * count) / (count + 0.3 + (0.9 * texts[row].length) / usual);
    });
  }
  return scores.map((value) => Math.max(value, 0));
}

export function mark(text: string, clauses: Clause[]): Run[] {
  const folded = fold(text);
  const found = clauses.flatMap(({ need, pattern }) =>
    need === "-" ? [] : [...folded.matchAll(pattern)],
  );
  const runs: Run[] = [];
  let done = 0;
  for (const { index, 0: match } of found.sort((a, b) => a.index - b.index)) {
    if (index < done) continue;
    runs.push({ text: text.slice(done, index), marked: false });
    done = index + match.length;
    runs.push({ text: text.slice(index, done), marked: true });
  }
  return [...runs, { text: text.slice(done), marked: false }].filter((run) => run.text);
}

/** The passage at the first match, or else the start. */
export function snippet(text: string, clauses: Clause[]): Run[] {
  const [first, second] = mark(text, clauses);
  const lead = second && !first.marked ? first.text.length : 0;
  const start = lead > 80 ? text.indexOf(" ", lead - 60) + 1 : 0;
  const from = Math.min(start, lead);
  const passage = text.slice(from, from + 220);
  return mark(`${from ? "…" : ""}${passage}${from + 220 < text.length ? "…" : ""}`, clauses);
}
