/** The API's JSON, as `textscape/server/schemas.py` defines it. */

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

export interface Page {
  query: string;
  total: number;
  documents: Preview[];
}

export interface Reading {
  preview: Preview;
  text: Run[];
  cells: { column: string; value: string }[];
}
