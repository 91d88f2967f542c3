/** Requests to the server. Nothing else in the page touches the network. */

import { toParameters } from "../state/address";

/** `values` go in the query string. A failure throws an error that a person can read. */
export async function request(
  path: string,
  values: object = {},
  init: RequestInit = {},
): Promise<Response> {
  const response = await fetch(`api/${path}?${toParameters(values)}`, init).catch(() => {
    throw new Error("The server does not answer. Check that Textscape is still running.");
  });
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).detail);
  throw new Error(`The server answered with error ${response.status}. Its terminal may say why.`);
}

export async function getJson<T>(
  path: string,
  values: object = {},
  signal?: AbortSignal,
): Promise<T> {
  return (await request(path, values, { signal })).json();
}

export async function sendJson<T>(
  method: "POST" | "PUT" | "DELETE",
  path: string,
  body?: object,
  values: object = {},
): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, values, { method, headers, body: JSON.stringify(body) })).json();
}
