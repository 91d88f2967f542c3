/** Chooses which names to show, and where, so that none overlaps another. */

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

/**
 * Earlier clusters win. The result depends on the scale `k` but not on panning, so names hold
 * still while the map is dragged. With `beside`, they sit above or below their spot, not on it.
 */
export function placeNames(
  clusters: Cluster[],
  k: number,
  beside: boolean,
  measure: (cluster: Cluster, short: boolean) => Size,
): Placed[] {
  const placed: Placed[] = [];
  for (const cluster of clusters) {
    const options = [false, true].flatMap((short) => {
      const size = measure(cluster, short);
      const aside = size.height / 2 + CLEARANCE;
      return (beside ? [-aside, aside] : [0, -size.height / 2, size.height / 2]).map((nudge) => {
        const box = around(k * cluster.x, k * cluster.y + nudge, size);
        return { cluster, short, box };
      });
    });
    const free = options.find(({ box }) => !placed.some((other) => overlap(box, other.box)));
    if (free) placed.push(free);
  }
  return placed;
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
