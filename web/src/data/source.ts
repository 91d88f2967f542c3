/** Where the page gets its data. Nothing else in the page touches the network. */

import { type Selection, toParameters } from "../state/address";
import type { Overview, Page, Points, Preview, Reading } from "./types";

export interface Source {
  overview(): Promise<Overview>;
  points(): Promise<Points>;
  /** One bit a row, lowest bit first. */
  matches(selection: Selection, signal?: AbortSignal): Promise<Uint8Array>;
  documents(selection: Selection, offset: number, signal?: AbortSignal): Promise<Page>;
  preview(row: number, selection: Selection, signal?: AbortSignal): Promise<Preview>;
  document(id: string, selection: Selection, signal?: AbortSignal): Promise<Reading>;
}

const BYTES_A_POINT = 12;

export const server: Source = {
  overview: async () => (await get("overview")).json(),
  async points() {
    const buffer = await (await get("points")).arrayBuffer();
    const count = buffer.byteLength / BYTES_A_POINT;
    const xy = new Float32Array(buffer, 0, 2 * count);
    return { xy, cluster: new Int32Array(buffer, xy.byteLength) };
  },
  matches: async (selection, signal) =>
    new Uint8Array(await (await get("matches", selection, signal)).arrayBuffer()),
  documents: async (selection, offset, signal) =>
    (await get("documents", { ...selection, offset }, signal)).json(),
  preview: async (row, selection, signal) =>
    (await get(`previews/${row}`, selection, signal)).json(),
  document: async (id, selection, signal) =>
    (await get("document", { ...selection, id }, signal)).json(),
};

async function get(path: string, values: object = {}, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`api/${path}?${toParameters(values)}`, { signal }).catch(() => {
    throw new Error("The server does not answer. Check that Textscape is still running.");
  });
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).detail);
  throw new Error(`The server answered with error ${response.status}. Its terminal may say why.`);
}
