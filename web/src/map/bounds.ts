/** Rectangles on the map. */

import { extent, quantile } from "d3-array";
import { type Atlas, rowsIn } from "../data/atlas";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

// Every cluster has a few strays on each side, which should not set its frame.
const STRAYS = 0.04;

/** The rectangle around every document. */
export function fullBounds({ xy, rows }: Atlas): Bounds {
  return around(xy, rows, 0);
}

/** The first view: all but far strays, with room for the coast, which is wider around few. */
export function worldBounds({ xy, rows }: Atlas): Bounds {
  const tight = atLeast(around(xy, rows, rows.length > 2000 ? 0.004 : 0), 0.5);
  return padded(tight, 0.02 + 0.25 * rows.length ** -0.25 * longerSide(tight));
}

/** The rectangle around the body of a cluster. */
export function clusterBounds(atlas: Atlas, id: number): Bounds {
  return around(atlas.xy, rowsIn(atlas, id), STRAYS);
}

/** Leaves out the share `trim` of the rows on each side, judged from a sample of them. */
function around(xy: Float32Array, rows: Uint32Array, trim: number): Bounds {
  const sample = trim ? rows.subarray(0, 20_000) : rows;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = new Float32Array(sample.length).map((_, at) => xy[2 * sample[at] + axis]);
    if (!trim) return extent(values) as number[];
    return [trim, 1 - trim].map((share) => quantile(values, share) ?? 0);
  });
  return { left, top, right, bottom };
}

export function longerSide({ left, top, right, bottom }: Bounds): number {
  return Math.max(right - left, bottom - top);
}

export function padded({ left, top, right, bottom }: Bounds, by: number): Bounds {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** The same centre, with each side at least `size` long. */
export function atLeast({ left, top, right, bottom }: Bounds, size: number): Bounds {
  const x = Math.max(0, size - (right - left)) / 2;
  const y = Math.max(0, size - (bottom - top)) / 2;
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
