/** The API's JSON, as `textscape/server` defines it. */

/** The cluster of documents that have no text. */
export const NO_TEXT = -1;

export interface Cluster {
  id: number;
  name: string;
  size: number;
  parent: number | null;
  words: string[];
  level: number;
  x: number;
  y: number;
}

export interface Overview {
  name: string;
  documents: number;
  clusters: Cluster[];
  /** What the routes' `facts` say about the collection. */
  facts: Record<string, unknown>;
}

/** By row: x and y in turn, and the id of the finest cluster. */
export interface Points {
  xy: Float32Array;
  cluster: Int32Array;
}

export interface Run {
  text: string;
  marked: boolean;
}

export interface Preview {
  row: number;
  id: string;
  date: string | null;
  title: Run[];
  snippet: Run[];
}

/** A document in the list. An exported page neither folds nor explains. */
export interface Listed extends Preview {
  /** How many other selected documents are folded into it. */
  copies?: number;
  /** What each signal added to its score. */
  signals?: Record<string, number>;
}

export interface Page {
  query: string;
  total: number;
  /** The query respelled, if it seems mistyped. */
  suggestion: string | null;
  documents: Listed[];
}

export interface Reading {
  preview: Preview;
  text: Run[];
  cells: { column: string; value: string }[];
}

/** A category has `values`. Numbers and dates (milliseconds since 1970) have bins' `edges`. */
export interface Facet {
  column: string;
  kind: "category" | "number" | "date";
  /** "whole" or "real" for numbers, and a bin's calendar unit for dates. */
  unit: string;
  values: string[];
  edges: number[];
  totals: number[];
}

export interface Counts {
  total: number;
  facets: number[][];
}

export interface Saved {
  name: string;
  documents: number;
}

export interface Description {
  documents: number;
  sampled: number;
  phrases: { text: string; inside: number; outside: number }[];
  typical: Preview[];
}
