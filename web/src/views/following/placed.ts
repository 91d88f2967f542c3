/** A workspace in which some documents have other places, for the map's names and rings to use. */

import { computed } from "@preact/signals";
import { least, mean } from "d3-array";
import { Tree } from "../../data/tree";
import type { Cluster } from "../../data/types";
import type { Workspace } from "../../state/workspace";

const SAMPLE = 120;
const MOST = 0.6;
const [LEAST_SHARE, MOST_STRAYS] = [0.02, 4];

/** `xy` is by row. Each cluster that has some of the rows is named where they lie thickest. */
export function placed(workspace: Workspace, rows: Uint32Array, xy: Float32Array): Workspace {
  const { atlas } = workspace;
  const counts = atlas.tree.count(rows, atlas.cluster);
  const drawn = new Uint8Array(atlas.cluster.length);
  for (const row of rows) drawn[row] = 1;
  const shuffled = atlas.rows.filter((row) => drawn[row]);

  const paths = new Map(atlas.tree.clusters.map(({ id }) => [id, atlas.tree.path(id)]));
  const samples = new Map(atlas.tree.clusters.map(({ id }) => [id, [] as number[]]));
  for (const row of shuffled) {
    for (const { id } of paths.get(atlas.cluster[row]) ?? []) {
      const sample = samples.get(id);
      if (sample && sample.length < SAMPLE) sample.push(row);
    }
  }
  const apart = (a: number, b: number) =>
    Math.abs(xy[2 * a] - xy[2 * b]) + Math.abs(xy[2 * a + 1] - xy[2 * b + 1]);
  // A small part of a cluster is named after the child that holds most of that part.
  function namesake(cluster: Cluster): Cluster {
    const held = counts.get(cluster.id) ?? 0;
    const main = atlas.tree
      .children(cluster.id)
      .find(({ id }) => (counts.get(id) ?? 0) > MOST * held);
    return main && held < cluster.size / 2 ? namesake(main) : cluster;
  }
  const clusters = atlas.tree.clusters
    .filter(({ id }) => samples.get(id)?.length)
    .map((cluster) => {
      const sample = samples.get(cluster.id) ?? [];
      const middle =
        least(sample.slice(0, 30), (a) => mean(sample, (b) => Math.sqrt(apart(a, b)))) ?? 0;
      const own = { size: counts.get(cluster.id) ?? 0, x: xy[2 * middle], y: xy[2 * middle + 1] };
      // The name stays an original's, and so follows a renaming.
      const { id, parent, level } = cluster;
      return Object.assign(Object.create(namesake(cluster)) as Cluster, own, { id, parent, level });
    });
  const tree = new Tree(clusters);
  // The names come from the levels, and a stray document or two need none.
  const fewest = Math.min(LEAST_SHARE * rows.length, MOST_STRAYS);
  tree.levels.forEach((level, depth) => {
    tree.levels[depth] = level.filter(({ size }) => size > fewest);
  });
  return {
    ...workspace,
    atlas: { ...atlas, xy, rows: shuffled, tree },
    cluster: computed(() => tree.get(workspace.cluster.value?.id ?? null)),
  };
}
