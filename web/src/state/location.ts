/** Keeps the address in the URL's fragment, which works from a file as well as from a server. */

import { signal } from "@preact/signals";
import { type Address, parseAddress, toParameters } from "./address";

export const address = signal(parseAddress(location.hash));

addEventListener("popstate", () => {
  address.value = parseAddress(location.hash);
});

/** The one way to change what is selected or open. With `replace`, Back skips the step before. */
export function go(change: Partial<Address>, { replace = false } = {}): void {
  const next = { ...address.peek(), ...change };
  const fragment = toParameters(next);
  if (fragment === toParameters(address.peek())) return;
  const url = fragment ? `#${fragment}` : location.pathname + location.search;
  history[replace ? "replaceState" : "pushState"](null, "", url);
  address.value = next;
}
