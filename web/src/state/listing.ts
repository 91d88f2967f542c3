/** The selected documents in order, a page at a time. */

import type { ReadonlySignal } from "@preact/signals";
import type { Source } from "../data/source";
import type { Selection } from "./address";
import { resource } from "./resource";

export function createListing(source: Source, selection: ReadonlySignal<Selection>) {
  const listing = resource((abort) => {
    const asked = selection.value;
    return source.documents(asked, 0, abort).then((page) => ({ ...page, selection: asked }));
  });
  let extending: unknown;

  async function more(): Promise<void> {
    const shown = listing.value.peek();
    if (!shown || shown === extending || shown.documents.length >= shown.total) return;
    extending = shown;
    const isCurrent = () => listing.value.peek() === shown;
    try {
      const { documents } = await source.documents(shown.selection, shown.documents.length);
      if (isCurrent() && documents.length) {
        listing.value.value = { ...shown, documents: [...shown.documents, ...documents] };
      }
    } catch (reason) {
      if (isCurrent()) listing.error.value = (reason as Error).message;
    }
  }

  return { ...listing, more };
}
