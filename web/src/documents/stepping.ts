/** Going from the open document to the one before or after it in the list. */

import { go } from "../state/location";
import type { Workspace } from "../state/workspace";

// How close to the end of what is loaded the reader may get before more is fetched.
const LOOKAHEAD = 5;

/** The open document's place in the list, or -1. */
export function position({ listing, openId }: Workspace): number {
  return listing.value.value?.documents.findIndex(({ id }) => id === openId.value) ?? -1;
}

/** The function that opens the neighbour, if there is one. */
export function neighbour(workspace: Workspace, step: number): (() => void) | undefined {
  const documents = workspace.listing.value.value?.documents ?? [];
  const at = position(workspace);
  const next = at < 0 ? undefined : documents[at + step];
  if (!next) return undefined;
  return () => {
    go({ doc: next.id }, { replace: true });
    if (at + LOOKAHEAD >= documents.length) workspace.listing.more();
  };
}
