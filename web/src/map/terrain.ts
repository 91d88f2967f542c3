/** The land under the points: its height is their density, and its colour their region's. */

import { blur2, quantile } from "d3-array";
import type { Rgb } from "../colour/paint";
import { type Atlas, rowsIn } from "../data/atlas";
import type { Cluster } from "../data/types";
import { atLeast, type Bounds, clusterBounds, longerSide, padded } from "./bounds";

export const CELLS = 256;
const SHORE = 20;
const MOST_POINTS = 200_000;

export interface Terrain {
  bounds: Bounds;
  /** By cell, from 0 to about 1. */
  height: Float32Array;
  /** For each cluster, its density by cell. */
  regions: Map<number, Float32Array>;
}

/** The land of some rows, divided among the clusters that hold them. `frame` is where they lie. */
export function survey(
  { xy, cluster, tree }: Atlas,
  rows: Uint32Array,
  clusters: Cluster[],
  frame: Bounds,
): Terrain {
  const side = 1.3 * longerSide(frame);
  const bounds = atLeast(frame, side);
  const sample = rows.subarray(0, MOST_POINTS);
  const regions = new Map<number, Float32Array>();
  const gridOfLeaf = new Map<number, Float32Array>();
  for (const { id } of clusters) {
    const grid = new Float32Array(CELLS * CELLS);
    regions.set(id, grid);
    for (const leaf of tree.leaves(id)) gridOfLeaf.set(leaf, grid);
  }
  for (const row of sample) {
    const column = Math.floor(((xy[2 * row] - bounds.left) / side) * CELLS);
    const line = Math.floor(((xy[2 * row + 1] - bounds.top) / side) * CELLS);
    const grid = gridOfLeaf.get(cluster[row]);
    // Land that reached the edge of the grid would be cut off square.
    const inland = Math.min(column, line) >= SHORE && Math.max(column, line) < CELLS - SHORE;
    if (grid && inland) grid[line * CELLS + column]++;
  }

  // Fewer points need a wider blur to join into land.
  const radius = Math.min(4.2, Math.max(1.2, 11 * sample.length ** -0.2));
  const total = new Float32Array(CELLS * CELLS);
  for (const grid of regions.values()) {
    // Once leaves the corners of its box around a lone point.
    blur2(blur2({ data: grid, width: CELLS, height: CELLS }, radius), radius);
    for (let cell = 0; cell < total.length; cell++) total[cell] += grid[cell];
  }
  const land = total.filter((density) => density > 1e-4);
  const peak = quantile(land, 0.98) ?? 1;
  const height = total.map(
    (density) => Math.log1p((7 * Math.max(0, density)) / peak) / Math.log(8),
  );
  return { bounds, height, regions };
}

/** One cluster's land in finer detail, divided among its parts. */
export function surveyCluster(atlas: Atlas, cluster: Cluster, world: Bounds): Terrain {
  const body = atLeast(clusterBounds(atlas, cluster.id), longerSide(world) / 20);
  const parts = atlas.tree.parts(cluster.id);
  const frame = padded(body, 0.25 * longerSide(body));
  return survey(atlas, rowsIn(atlas, cluster.id), parts.length ? parts : [cluster], frame);
}

/** Red, green, blue and height by cell. The densest region sets the colour, with soft borders. */
export function tint({ height, regions }: Terrain, colours: Map<number, Rgb>): Float32Array {
  const texels = new Float32Array(4 * height.length);
  for (const [id, grid] of regions) {
    const colour = colours.get(id) ?? [0, 0, 0];
    for (let cell = 0; cell < grid.length; cell++) {
      if (grid[cell] < 1e-7) continue;
      const weight = grid[cell] ** 3;
      for (let channel = 0; channel < 3; channel++) {
        texels[4 * cell + channel] += (weight * colour[channel]) / 255;
      }
      texels[4 * cell + 3] += weight;
    }
  }
  for (let cell = 0; cell < height.length; cell++) {
    const weight = texels[4 * cell + 3] || 1;
    for (let channel = 0; channel < 3; channel++) texels[4 * cell + channel] /= weight;
    texels[4 * cell + 3] = height[cell];
  }
  return texels;
}
