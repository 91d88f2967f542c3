/** What is loaded once and never changes: the tree and every document's place. */

import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import type { Source } from "./source";
import { Tree } from "./tree";
import type { Points } from "./types";

export interface Atlas extends Points {
  name: string;
  tree: Tree;
  /** Every row, shuffled, so that the start of any filtered copy is a fair sample. */
  rows: Uint32Array;
}

export async function loadAtlas(source: Source): Promise<Atlas> {
  const [overview, points] = await Promise.all([source.overview(), source.points()]);
  const rows = new Uint32Array(overview.documents).map((_, row) => row);
  shuffler(randomLcg(0))(rows);
  return { ...points, name: overview.name, tree: new Tree(overview.clusters), rows };
}

/** Those of some rows that lie in a cluster. */
export function rowsIn(atlas: Atlas, cluster: number, rows = atlas.rows): Uint32Array {
  const leaves = new Set(atlas.tree.leaves(cluster));
  return rows.filter((row) => leaves.has(atlas.cluster[row]));
}
