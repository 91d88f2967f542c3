/** Clusters for unit tests. */

import type { Cluster } from "./types";

export function cluster(id: number, fields: Partial<Cluster> = {}): Cluster {
  return { id, name: `${id}`, size: 1, parent: null, words: [], level: 0, x: 0, y: 0, ...fields };
}
