/** What a folder in `views/` adds to the page. `docs/views.md` shows how to write one. */

import type { ComponentType } from "preact";
import type { Colouring } from "../colour/colouring";
import type { Reading } from "../data/types";
import type { Workspace } from "../state/workspace";

/** Something that the Download dialog offers. */
export interface Format {
  extension: string;
  name: string;
  about: string;
  /** Follows the collection's name in the file's. */
  suffix?: string;
  make(): Promise<Blob>;
}

export interface View {
  /** On its tab. */
  name: string;
  /** Tabs run from low to high. The map is 0. */
  order: number;
  /** Fills the centre of the page. Without one there is no tab. */
  Component?: ComponentType;
  /** Whether it applies to this collection. It may read signals. */
  available?(workspace: Workspace): boolean;
  /** Whether it also works in an exported file, which has no server. */
  offline?: boolean;
  /** Shown in the reader, under the text, whichever view is open. */
  ReaderAction?: ComponentType<{ reading: Reading }>;
  /** What it adds to the Download dialog while it is open. It may read signals. */
  downloads?(workspace: Workspace): Format[];
  /** Further ways to colour the map. It may read signals. */
  colourings?(workspace: Workspace): Colouring[];
}
