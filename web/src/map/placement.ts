/** Chooses which names to show, and where, so that none overlaps another. */

import { cross } from "d3-array";
import type { Cluster } from "../data/types";
import { type Bounds, overlap } from "./bounds";

export interface Size {
  width: number;
  height: number;
}

export interface Placed {
  cluster: Cluster;
  /** Whether only the name's first phrase fits. */
  short: boolean;
  /** In pixels from the map's origin. */
  box: Bounds;
}

const GAP = 5;
const CLEARANCE = 11;

// In widths and heights of the name, nearest first.
const NUDGES = cross([0, -0.25, 0.25, -0.5, 0.5], [0, -0.5, 0.5, -1, 1, -1.5, 1.5]).sort(
  ([ax, ay], [bx, by]) => Math.hypot(3 * ax, ay) - Math.hypot(3 * bx, by),
);

/**
 * Every heading gets a place before any name gets its second line, and earlier clusters choose
 * first. The result depends on the scale `k` but not on panning, so names hold still while the map
 * is dragged. With `beside`, they sit above or below their spot, not on it. A name that reaches
 * into the `frame` stays wholly in it, and none lies in what is `covered`.
 */
export function placeNames(
  clusters: Cluster[],
  k: number,
  beside: boolean,
  measure: (cluster: Cluster, short: boolean) => Size,
  frame?: Bounds,
  covered?: Bounds,
): Placed[] {
  const placed = new Map<Cluster, Placed>();
  for (const short of [true, false]) {
    for (const cluster of short ? clusters : [...placed.keys()]) {
      const size = measure(cluster, short);
      const [x, y] = [k * cluster.x, k * cluster.y];
      const reach = around(x, y, {
        width: 4 * size.width,
        height: 6 * size.height + 2 * CLEARANCE,
      });
      const near = [...placed.values()].filter(
        (other) => other.cluster !== cluster && overlap(reach, other.box),
      );
      const framed = frame && overlap(frame, around(x, y, size));
      const box = NUDGES.filter(([, down]) => !beside || down)
        // A second line is not worth leaving the cluster for.
        .filter(([across, down]) => short || Math.hypot(3 * across, down) <= 0.75)
        .map(([across, down]) => {
          const aside = down * size.height + (beside ? Math.sign(down) * CLEARANCE : 0);
          const nudged = around(x + across * size.width, y + aside, size);
          return framed ? within(frame, nudged) : nudged;
        })
        .filter((option) => !covered || !overlap(option, covered))
        .find((option) => !near.some((other) => overlap(option, other.box)));
      if (box) placed.set(cluster, { cluster, short, box });
    }
  }
  return [...placed.values()];
}

function within(frame: Bounds, { left, top, right, bottom }: Bounds): Bounds {
  const x = Math.max(frame.left - left, Math.min(0, frame.right - right));
  const y = Math.max(frame.top - top, Math.min(0, frame.bottom - bottom));
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** The finest level whose clusters are about as large on screen as the top level's are at first. */
export function levelAt(zoom: number, levels: unknown[][]): number {
  let level = 0;
  let needed = 1;
  for (let next = 1; next < levels.length; next++) {
    needed = Math.max(needed * 1.35, 0.78 * Math.sqrt(levels[next].length / levels[0].length));
    if (zoom >= needed) level = next;
  }
  return level;
}

function around(x: number, y: number, { width, height }: Size): Bounds {
  const across = width / 2 + GAP;
  const down = height / 2 + GAP / 2;
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}
