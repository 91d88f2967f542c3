/** Requests to the server. Nothing else in the page touches the network. */

import { toParameters } from "../state/address";

const COMMIT = "Textscape-Commit";
/** The state of the collection that this page's rows belong to. */
let commit: string | null = null;

/** `values` go in the query string. A failure throws an error that a person can read. */
export async function request(
  path: string,
  values: object = {},
  init: RequestInit = {},
): Promise<Response> {
  const headers = new Headers(init.headers);
  if (commit) headers.set(COMMIT, commit);
  const address = `api/${path}?${toParameters(values)}`;
  const response = await fetch(address, { ...init, headers }).catch(() => {
    throw new Error("The server does not answer. Check that Textscape is still running.");
  });
  commit ??= response.headers.get(COMMIT);
  if (response.ok) return response;
  // The selection is in the address, so a reload shows it in the changed collection.
  if (response.status === 409) location.reload();
  if ([400, 409].includes(response.status)) throw new Error((await response.json()).detail);
  throw new Error(`The server answered with error ${response.status}. Its terminal may say why.`);
}

export async function getJson<T>(
  path: string,
  values: object = {},
  signal?: AbortSignal,
): Promise<T> {
  return (await request(path, values, { signal })).json();
}

export function send(
  method: "POST" | "PUT" | "DELETE",
  path: string,
  body?: object,
  values: object = {},
): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return request(path, values, { method, headers, body: JSON.stringify(body) });
}

export async function sendJson<T>(...asked: Parameters<typeof send>): Promise<T> {
  return (await send(...asked)).json();
}
