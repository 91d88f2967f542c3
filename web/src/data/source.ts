/** Where the page gets its data: from the server, or from the file that it was exported to. */

import type { Selection } from "../state/address";
import { getJson, request } from "./api";
import type { Counts, Facet, Overview, Page, Points, Preview, Reading } from "./types";

export interface Source {
  /** Whether there is a server, and with it the rest of the API. */
  live: boolean;
  overview(): Promise<Overview>;
  points(): Promise<Points>;
  facets(): Promise<Facet[]>;
  counts(selection: Selection, signal?: AbortSignal): Promise<Counts>;
  /** By row, the place of its value or bin in the column's facet, or 255. */
  shades(column: string, signal?: AbortSignal): Promise<Uint8Array>;
  /** One bit a row, lowest bit first. */
  matches(selection: Selection, signal?: AbortSignal): Promise<Uint8Array>;
  documents(selection: Selection, offset: number, signal?: AbortSignal): Promise<Page>;
  /** The query is only for marking. */
  preview(row: number, q: string, signal?: AbortSignal): Promise<Preview>;
  document(id: string, q: string, signal?: AbortSignal): Promise<Reading>;
}

const BYTES_A_POINT = 12;

const getBytes = async (path: string, values: object, signal?: AbortSignal) =>
  new Uint8Array(await (await request(path, values, { signal })).arrayBuffer());

export const server: Source = {
  live: true,
  overview: () => getJson("overview"),
  facets: () => getJson("facets"),
  async points() {
    const buffer = await (await request("points")).arrayBuffer();
    const count = buffer.byteLength / BYTES_A_POINT;
    const xy = new Float32Array(buffer, 0, 2 * count);
    return { xy, cluster: new Int32Array(buffer, xy.byteLength) };
  },
  counts: (selection, signal) => getJson("counts", selection, signal),
  shades: (column, signal) => getBytes("shades", { column }, signal),
  matches: (selection, signal) => getBytes("matches", selection, signal),
  documents: (selection, offset, signal) => getJson("documents", { ...selection, offset }, signal),
  preview: (row, q, signal) => getJson(`previews/${row}`, { q }, signal),
  document: (id, q, signal) => getJson("document", { id, q }, signal),
};
