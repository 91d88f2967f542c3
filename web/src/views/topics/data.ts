/** What the topic routes answer with, and the options that they take. */

import { toneStyle } from "../../colour/paint";
import { choice } from "../structure/Parts";

export interface Topic {
  id: number;
  name: string;
  share: number;
  size: number;
  words: string[];
  word_weights: number[];
  document_weights: number[];
}

export interface Timeline {
  unit: string;
  edges: number[];
  /** By topic and period. */
  documents: number[][];
}

export interface Themes {
  topics: Topic[];
  timeline: Timeline | null;
}

const COUNTS = ["10", "3", "5", "15", "20", "30", "50"];

export const count = choice(
  "topics",
  "Topics",
  COUNTS.map((it) => [it, it]),
);
export const solver = choice("solver", "Solver", [
  ["hals", "HALS"],
  ["mu", "Multiplicative updates"],
]);
export const options = () => ({ k: Number(count.value), solver: solver.value });

/** Steps of the golden angle keep neighbours in the stack apart, however many there are. */
export const topicStyle = (id: number) =>
  toneStyle({ hue: (250 + 137.5 * id) % 360, lift: id % 2 ? 0.04 : 0 });
