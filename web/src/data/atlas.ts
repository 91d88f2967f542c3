/** What is loaded once: the tree, the facets and every document's place. */

import { type Signal, signal } from "@preact/signals";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { sendJson } from "./api";
import type { Source } from "./source";
import { Tree } from "./tree";
import type { Cluster, Facet, Points } from "./types";

export interface Atlas extends Points {
  name: string;
  tree: Tree;
  /** By cluster. A cluster's `name` reads this, so whatever shows it follows a renaming. */
  names: Signal<Map<number, string>>;
  facets: Facet[];
  facts: Record<string, unknown>;
  /** Every row, shuffled, so that the start of any filtered copy is a fair sample. */
  rows: Uint32Array;
}

export async function loadAtlas(source: Source): Promise<Atlas> {
  const [overview, points, facets] = await Promise.all([
    source.overview(),
    source.points(),
    source.facets(),
  ]);
  const rows = new Uint32Array(overview.documents).map((_, row) => row);
  shuffler(randomLcg(0))(rows);
  const names = signal(namesOf(overview.clusters));
  const clusters = overview.clusters.map((cluster) => ({
    ...cluster,
    get name() {
      return names.value.get(cluster.id) ?? cluster.name;
    },
  }));
  const { name, facts } = overview;
  return { ...points, name, tree: new Tree(clusters), names, facets, facts, rows };
}

/** Stores a cluster's name. An empty one brings back the automatic name. */
export async function rename(atlas: Atlas, id: number, name: string): Promise<void> {
  atlas.names.value = namesOf(await sendJson<Cluster[]>("PUT", `clusters/${id}/name`, { name }));
}

function namesOf(clusters: Cluster[]): Map<number, string> {
  return new Map(clusters.map(({ id, name }) => [id, name]));
}

/** Those of some rows that lie in a cluster. */
export function rowsIn(atlas: Atlas, cluster: number, rows = atlas.rows): Uint32Array {
  const leaves = new Set(atlas.tree.leaves(cluster));
  return rows.filter((row) => leaves.has(atlas.cluster[row]));
}
