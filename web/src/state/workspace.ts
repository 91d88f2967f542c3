/** Everything that the views share, derived from the address. */

import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { assignTones } from "../colour/tones";
import { getJson } from "../data/api";
import { type Atlas, rowsIn } from "../data/atlas";
import type { Source } from "../data/source";
import type { Facet, Saved } from "../data/types";
import { type Selection, toParameters } from "./address";
import { createListing } from "./listing";
import { address } from "./location";
import { resource } from "./resource";

export type Workspace = ReturnType<typeof createWorkspace>;

export const WorkspaceContext = createContext<Workspace>(null as never);
export const useWorkspace = () => useContext(WorkspaceContext);

export function createWorkspace(atlas: Atlas, source: Source) {
  const query = computed(() => address.value.q.trim());
  const cluster = computed(() => atlas.tree.get(address.value.cluster));
  const openId = computed(() => address.value.doc);

  // As in `textscape search`, only an encoder finds documents that have none of the words.
  const usualMode = atlas.facts.encoder ? "hybrid" : "";

  // The selection without its cluster, so that the tree can show where else the matches lie.
  // It passes through text, so that it changes only when its content does.
  const filtersText = computed(() => {
    const { saved, lasso, facets, parts } = address.value;
    const mode = query.value && (address.value.mode || usualMode);
    return JSON.stringify({ q: query.value, mode, cluster: null, saved, lasso, facets, parts });
  });
  const filters = computed<Selection>(() => JSON.parse(filtersText.value));
  const selection = computed<Selection>(() => ({
    ...filters.value,
    cluster: cluster.value?.id ?? null,
  }));

  const narrowed = computed(() => toParameters(selection.value) !== "");
  const counts = resource((abort) =>
    narrowed.value && atlas.facets.length ? source.counts(selection.value, abort) : null,
  );

  const matches = resource((abort) =>
    toParameters(filters.value)
      ? source
          .matches(filters.value, abort)
          .then((bits) => atlas.rows.filter((row) => (bits[row >> 3] >> (row & 7)) & 1))
      : null,
  );
  /** The selected rows, or null when nothing narrows the collection. */
  const selected = computed(() => {
    const rows = matches.value.value;
    return cluster.value ? rowsIn(atlas, cluster.value.id, rows ?? atlas.rows) : rows;
  });
  const countByCluster = (rows: Uint32Array | null) =>
    rows && atlas.tree.count(rows, atlas.cluster);

  return {
    atlas,
    source,
    tones: assignTones(atlas.tree),
    query,
    cluster,
    filters,
    selection,
    /** Whether the selection has any part. */
    narrowed,
    counts,
    /** By value or bin, under every part of the selection but the facet's own. */
    countsOf: (facet: Facet) =>
      counts.value.value?.facets[atlas.facets.indexOf(facet)] ?? facet.totals,
    saved: resource((abort) => (source.live ? getJson<Saved[]>("selections", {}, abort) : null)),
    selected,
    matches,
    matchCounts: computed(() => countByCluster(matches.value.value)),
    selectedCounts: computed(() => countByCluster(selected.value)),
    listing: createListing(source, selection),
    openId,
    reading: resource((abort) =>
      openId.value === null ? null : source.document(openId.value, query.value, abort),
    ),
    /** The row of the list entry under the pointer or the focus. */
    pointedRow: signal<number | null>(null),
  };
}
