/** The clusters as a tree, and sums over it. */

import { group } from "d3-array";
import type { Cluster } from "./types";

export class Tree {
  /** The clusters of each level, coarsest first. */
  readonly levels: Cluster[][] = [];
  private readonly byId: Map<number, Cluster>;
  private readonly byParent: Map<number | null, Cluster[]>;

  constructor(readonly clusters: Cluster[]) {
    this.byId = new Map(clusters.map((cluster) => [cluster.id, cluster]));
    this.byParent = group(clusters, (cluster) => cluster.parent);
    for (const cluster of clusters) {
      this.levels[cluster.level] ??= [];
      this.levels[cluster.level].push(cluster);
    }
  }

  get(id: number | null): Cluster | undefined {
    return id === null ? undefined : this.byId.get(id);
  }

  /** With null, the top level. */
  children(id: number | null): Cluster[] {
    return this.byParent.get(id) ?? [];
  }

  /** What a cluster divides into, passing over an only child, which holds the same documents. */
  parts(id: number): Cluster[] {
    const children = this.children(id);
    return children.length === 1 ? this.parts(children[0].id) : children;
  }

  /** From the top level down to the cluster itself. */
  path(id: number | null): Cluster[] {
    const cluster = this.get(id);
    return cluster ? [...this.path(cluster.parent), cluster] : [];
  }

  /** The path without only children. */
  trail(id: number | null): Cluster[] {
    return this.path(id).filter(
      ({ parent }) => parent === null || this.children(parent).length > 1,
    );
  }

  /** The ids of the finest clusters under one. */
  leaves(id: number): number[] {
    const children = this.children(id);
    return children.length ? children.flatMap((child) => this.leaves(child.id)) : [id];
  }

  /** How many of some rows each cluster holds, at every level. */
  count(rows: Uint32Array, leafOf: Int32Array): Map<number, number> {
    const counts = new Map<number, number>();
    for (const row of rows) counts.set(leafOf[row], (counts.get(leafOf[row]) ?? 0) + 1);
    for (const { id, parent } of this.clusters.toReversed()) {
      if (parent !== null) counts.set(parent, (counts.get(parent) ?? 0) + (counts.get(id) ?? 0));
    }
    return counts;
  }
}

/** A name's first phrase, and the others. */
export function splitName(name: string): [string, string] {
  const [first, ...others] = name.split(", ");
  return [first, others.join(", ")];
}
