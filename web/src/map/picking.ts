/** Finds the document under the pointer. */

import { least } from "d3-array";
import KDBush from "kdbush";
import { toMap, type View } from "./camera";

const REACH_PIXELS = 10;

/** Picks among some rows. The index is built at the first pick. */
export function createPicker(xy: Float32Array, rows: Uint32Array) {
  let index: KDBush | undefined;
  return (view: View, left: number, top: number): number | null => {
    if (!index) {
      index = new KDBush(rows.length, 64, Float32Array);
      for (const row of rows) index.add(xy[2 * row], xy[2 * row + 1]);
      index.finish();
    }
    const [x, y] = toMap(view, left, top);
    const near = index.within(x, y, REACH_PIXELS / view.k).map((item) => rows[item]);
    return least(near, (row) => Math.hypot(xy[2 * row] - x, xy[2 * row + 1] - y)) ?? null;
  };
}
