/** The search of an exported page, which has no index: it scans the texts. */

import { range } from "d3-array";
import type { Run } from "./types";

export interface Clause {
  need: "" | "+" | "-";
  pattern: RegExp;
}

// In these scripts a word may start anywhere.
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;

const LETTER = "[\\p{L}\\p{N}\\p{M}]";
const BETWEEN = "[^\\p{L}\\p{N}\\p{M}]+";
const WORDS = new RegExp(`${LETTER}+`, "gu");
// An inflection that no document has is known by a stem that leaves at most so many letters.
const LONGEST_ENDING = 4;

/**
 * Reads queries. A word matches in any inflection, or as a start if no document has it or it ends
 * in *. Quotes ask for a phrase, + requires and - rules out.
 */
export function queryReader(inflections: string[][], stopWords: string[]) {
  const stopped = new Set(stopWords);
  const [byStem, byWord] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const [stem, ...spelled] of inflections) {
    const words = spelled.flatMap((word) => fold(word).match(WORDS) ?? []);
    byStem.set(stem, words);
    for (const word of words) byWord.set(word, words);
  }

  function familyOf(word: string): string[] | undefined {
    if (byWord.has(word)) return byWord.get(word);
    if ([...byWord.keys()].some((known) => known.startsWith(word))) return undefined;
    const shortest = Math.max(word.length - LONGEST_ENDING, 4);
    const lengths = range(word.length, shortest - 1, -1);
    return lengths.map((length) => byStem.get(word.slice(0, length))).find(Boolean);
  }

  function clauseOf(need: string, words: string[], prefix: boolean): Clause {
    const parts = words.map((word, at) => {
      if (UNSPACED.test(word)) return word;
      const family = prefix && at === words.length - 1 ? undefined : familyOf(word);
      return family ? `(?:${family.join("|")})(?!${LETTER})` : `${word}${LETTER}*`;
    });
    const start = UNSPACED.test(words[0]) ? "" : `(?<!${LETTER})`;
    return { need: need as Clause["need"], pattern: new RegExp(start + parts.join(BETWEEN), "gu") };
  }

  return (query: string): Clause[] => {
    const [kept, spare]: Clause[][] = [[], []];
    for (const [, sign, phrase, bare] of query.matchAll(/([+-]?)(?:"([^"]*)"?|(\S+))/g)) {
      const words = fold(phrase ?? bare).match(WORDS);
      if (!words) continue;
      const need = sign || (phrase ? "+" : "");
      const weak = !need && stopped.has(fold(bare));
      (weak ? spare : kept).push(clauseOf(need, words, Boolean(bare?.endsWith("*"))));
    }
    return kept.some(({ need }) => need !== "-") ? kept : [...kept, ...spare];
  };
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
