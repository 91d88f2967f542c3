/** The keys that work across the page. A view that handles a key first prevents its default. */

import { neighbour } from "../documents/stepping";
import { about } from "../selection/Portrait";
import { EVERYTHING } from "../state/address";
import { address, go } from "../state/location";
import type { Workspace } from "../state/workspace";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function handleKey(event: KeyboardEvent, workspace: Workspace): void {
  const { key, target } = event;
  if (event.defaultPrevented || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const { doc } = address.value;
  const typing =
    target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
  if (typing && !target.matches("[type=search]")) return;

  if (key === "/" && !typing) {
    document.querySelector<HTMLInputElement>("input[type=search]")?.select();
  } else if (key === "Escape") {
    stepBack();
  } else if (doc !== null && !typing && (key === "ArrowLeft" || key === "ArrowRight")) {
    neighbour(workspace, key === "ArrowLeft" ? -1 : 1)?.();
  } else if (doc === null && key in STEPS) {
    moveFocus(document.querySelectorAll(".entry"), STEPS[key]);
  } else return;
  event.preventDefault();
}

/** Closes the document, then the description, and then takes away one part of the selection. */
function stepBack(): void {
  const part = (["q", "lasso", "parts", "facets", "cluster", "saved"] as const).find(
    (name) => address.value[name] !== EVERYTHING[name],
  );
  if (address.value.doc !== null) go({ doc: null });
  else if (about.value) about.set("");
  else if (part) go({ [part]: EVERYTHING[part] });
}

/** From outside the group, goes to its first element. */
export function moveFocus(group: NodeListOf<HTMLElement>, step: number): void {
  const at = [...group].indexOf(document.activeElement as HTMLElement);
  group[at < 0 ? 0 : at + step]?.focus();
}
