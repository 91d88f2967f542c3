/** Asking the server. */

import { type Signal, signal } from "@preact/signals";
import { resource } from "../../../src/state/resource";

type Fields = Record<string, string | number | string[]>;

const TYPING_PAUSE = 150; // ms

export async function ask<T>(path: string, fields: Fields = {}, init?: RequestInit): Promise<T> {
  const query = new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => [value].flat().map((v) => [name, `${v}`])),
  );
  const response = await fetch(`api/${path}?${query}`, init).catch(() => {
    throw new Error("The server has stopped. Start it again, and reload this page.");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : "That is too long, or cannot be read.");
}

/** An answer that follows the signals which `question` reads, once the typing pauses. */
export function answer<T>(path: string, question: () => Fields | null, posted?: () => unknown) {
  return resource<T>((abort) => {
    const [fields, body] = [question(), posted && JSON.stringify(posted())];
    const post = body && { method: "POST", body, headers: { "Content-Type": "application/json" } };
    return (
      fields &&
      new Promise((done) => setTimeout(done, TYPING_PAUSE)).then(() =>
        ask<T>(path, fields, { signal: abort, ...post }),
      )
    );
  });
}

/** What the user has typed, which outlasts a reload or a visit to the other page. */
export function remembered(name: string, first: string): Signal<string> {
  const typed = signal(sessionStorage.getItem(name) ?? first);
  typed.subscribe((value) => sessionStorage.setItem(name, value));
  return typed;
}

export const hasWord = (text: string) => /[\p{L}\p{N}]/u.test(text);
