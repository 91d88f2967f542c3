/** The keys that work across the page. A view that handles a key first prevents its default. */

import { neighbour } from "../documents/stepping";
import { address, go } from "../state/location";
import type { Workspace } from "../state/workspace";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function handleKey(event: KeyboardEvent, workspace: Workspace): void {
  const { key, target } = event;
  if (event.defaultPrevented || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { doc, q } = address.value;
  const typing = target instanceof HTMLInputElement;

  if (key === "/" && !typing) {
    document.querySelector<HTMLInputElement>("input[type=search]")?.select();
  } else if (key === "Escape") {
    go(doc !== null ? { doc: null } : q ? { q: "" } : { cluster: null });
  } else if (doc !== null && !typing && (key === "ArrowLeft" || key === "ArrowRight")) {
    neighbour(workspace, key === "ArrowLeft" ? -1 : 1)?.();
  } else if (doc === null && key in STEPS) {
    moveFocus(document.querySelectorAll(".entry"), STEPS[key]);
  } else return;
  event.preventDefault();
}

/** From outside the group, goes to its first element. */
export function moveFocus(group: NodeListOf<HTMLElement>, step: number): void {
  const at = [...group].indexOf(document.activeElement as HTMLElement);
  group[at < 0 ? 0 : at + step]?.focus();
}
