/** Keeps the address in the URL's fragment, which works from a file as well as from a server. */

import { computed, signal } from "@preact/signals";
import { type Address, formatAddress, parseAddress } from "./address";

export const address = signal(parseAddress(location.hash));

addEventListener("popstate", () => {
  address.value = parseAddress(location.hash);
});

/** The one way to change what is selected or open. With `replace`, Back skips the step before. */
export function go(change: Partial<Address>, { replace = false } = {}): void {
  const next = { ...address.peek(), ...change };
  const fragment = formatAddress(next);
  if (fragment === formatAddress(address.peek())) return;
  const url = fragment ? `#${fragment}` : location.pathname + location.search;
  history[replace ? "replaceState" : "pushState"](null, "", url);
  address.value = next;
}

/** A parameter of a view's own in the address. It is "" when absent, and reads as a signal. */
export function parameter(name: string) {
  const current = computed(() => address.value.others[name] ?? "");
  return {
    get value(): string {
      return current.value;
    },
    set(value: string, options = {}): void {
      go({ others: { ...address.peek().others, [name]: value } }, options);
    },
  };
}

/** Opens a view by its folder's name, setting some of its parameters in the same step. */
export function openView(id: string, parameters: Record<string, string> = {}): void {
  go({ others: { ...address.peek().others, ...parameters, view: id === "map" ? "" : id } });
}
