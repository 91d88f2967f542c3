/** Moves the camera to whatever the address names. */

import { computed, effect } from "@preact/signals";
import type { Workspace } from "../state/workspace";
import { clusterBounds } from "./bounds";
import type { Camera } from "./camera";

/** Returns the function that stops it. */
export function follow(camera: Camera, { atlas, cluster, reading }: Workspace): () => void {
  const openRow = computed(() => reading.value.value?.preview.row);
  let flownTo: number | undefined;
  let revealed: number | undefined;

  return effect(() => {
    const id = cluster.value?.id;
    const row = openRow.value;
    if (id !== flownTo) {
      if (id === undefined) camera.home();
      else camera.flyTo(clusterBounds(atlas, id));
    } else if (row !== undefined && row !== revealed) {
      camera.reveal(atlas.xy[2 * row], atlas.xy[2 * row + 1]);
    }
    flownTo = id;
    revealed = row;
  });
}
