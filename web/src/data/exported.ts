/** What `textscape/reports/page_data.py` puts in an offline page. */

import type { Cluster, Facet } from "./types";

/** Rows run from the most typical document to the least. */
export interface Exported {
  name: string;
  clusters: Cluster[];
  xy: number[];
  cluster: number[];
  documents: [id: string, date: string | null, title: string, text: string][];
  columns: [column: string, values: string[]][];
  facets: Coded[];
  /** Each stem, and then its words. */
  inflections: string[][];
  stopWords: string[];
  /** Only in the page of a story. */
  story?: Told[];
}

export interface Coded
  extends Pick<Facet, "column" | "kind">,
    Partial<Omit<Facet, "column" | "kind">> {
  /** Each entry's value or bin. A larger number is none. */
  codes: number[];
  /** Each entry's row, unless there is one entry a row. */
  owners?: number[] | null;
  /** By row, for numbers and dates. */
  numbers?: (number | null)[];
}

/** An opened article of a story, and its branches. */
export interface Told {
  id: string;
  backwards: boolean;
  turns: { id: string; words: string[]; days: number; documents: number }[];
}

/** `packed` is gzipped JSON in Base64. */
export function unpack(packed: string): Promise<Exported> {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
