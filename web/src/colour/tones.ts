/** Gives each cluster a tone: unlike its neighbours' on the map, and near its parent's. */

import { least, mean, range, sum } from "d3-array";
import type { Tree } from "../data/tree";
import { type Cluster, NO_TEXT } from "../data/types";

export interface Tone {
  /** OKLCH degrees, or null for grey. */
  hue: number | null;
  /** Added to the theme's lightness. */
  lift: number;
}

// More hues than this cannot be told apart, so distant regions share one.
const MOST_HUES = 12;
const FIRST_HUE = 250;
// How far children stray from their parent: degrees of hue, and lightness.
const HUE_SPREAD = 26;
const LIFT_SPREAD = 0.045;

export function assignTones(tree: Tree): Map<number, Tone> {
  const tones = new Map<number, Tone>([[NO_TEXT, { hue: null, lift: 0 }]]);

  function shade(cluster: Cluster, hue: number, lift: number): void {
    tones.set(cluster.id, { hue, lift });
    const children = tree.children(cluster.id).toSorted((a, b) => a.x + a.y - b.x - b.y);
    const spread = children.length > 1 ? 0.6 ** cluster.level : 0;
    children.forEach((child, index) => {
      const along = (2 * index + 1) / children.length - 1;
      const step = index % 2 ? LIFT_SPREAD : -LIFT_SPREAD;
      shade(child, hue + spread * along * HUE_SPREAD, lift + spread * step);
    });
  }

  const regions = tree.children(null).filter(({ id }) => id !== NO_TEXT);
  for (const [region, hue] of regionHues(regions)) shade(region, hue, 0);
  return tones;
}

/** Largest first, each region takes the hue that clashes least; later passes revisit the choice. */
function regionHues(regions: Cluster[]): Map<Cluster, number> {
  const count = Math.min(regions.length, MOST_HUES);
  const wheel = range(count).map((step) => (FIRST_HUE + (360 * step) / count) % 360);
  // A large region borders on more of the map, and a clash with it shows more.
  const typical = mean(regions, ({ size }) => size) ?? 1;
  const reach = ({ size }: Cluster) => Math.sqrt(size / typical);
  const hues = new Map<Cluster, number>();
  for (let pass = 0; pass < 4; pass++) {
    for (const region of regions) {
      hues.delete(region);
      const clash = (hue: number) =>
        sum(hues, ([other, taken]) => {
          const apart =
            Math.hypot(region.x - other.x, region.y - other.y) /
            ((reach(region) + reach(other)) / 2);
          const alike = Math.exp(-((hueDistance(hue, taken) / 45) ** 2));
          return reach(other) * (alike / (0.01 + apart ** 3) + (hue === taken ? 3 : 0));
        });
      hues.set(region, least(wheel, clash) ?? FIRST_HUE);
    }
  }
  return hues;
}

export function hueDistance(a: number, b: number): number {
  const turn = Math.abs(a - b) % 360;
  return Math.min(turn, 360 - turn);
}
