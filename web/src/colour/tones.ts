/** Gives each cluster a tone: unlike its neighbours' on the map, and near its parent's. */

import { least, mean, range, sort, sum } from "d3-array";
import type { Tree } from "../data/tree";
import { type Cluster, NO_TEXT } from "../data/types";
import { leastDifference, looksOf } from "./vision";

export interface Tone {
  /** OKLCH degrees, or null for grey. */
  hue: number | null;
  /** Added to the theme's lightness. */
  lift: number;
}

// More hues than this cannot be told apart, so distant regions share one.
const MOST_HUES = 12;
const FIRST_HUE = 250;
// Lightness keeps apart the hues that colour blindness merges.
const LIFTS = [0, -0.1, 0.085];
// A region differs from so many of its nearest by this much, to any eyes, wherever that can be done.
const NEIGHBOURS = 4;
const CLEAR = 0.08;
// How far children stray from their parent: degrees of hue, and lightness.
const HUE_SPREAD = 18;
const LIFT_SPREAD = 0.03;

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
  for (const [region, { hue, lift }] of regionTones(regions)) shade(region, hue, lift);
  return tones;
}

/** Largest first, each region takes the tone that clashes least; later passes revisit the choice. */
function regionTones(regions: Cluster[]) {
  const hues = range(MOST_HUES).map((step) => (FIRST_HUE + (360 * step) / MOST_HUES) % 360);
  const palette = LIFTS.flatMap((lift) => hues.map((hue) => ({ hue, lift })));
  const looks = palette.map(looksOf);
  const differences = looks.map((a) => looks.map((b) => leastDifference(a, b)));
  const likeness = palette.map((a, i) =>
    palette.map(
      (b, j) =>
        Math.exp(-((hueDistance(a.hue, b.hue) / 45) ** 2)) +
        2 * Math.exp(-((differences[i][j] / CLEAR) ** 2)),
    ),
  );
  const distance = (a: Cluster, b: Cluster) => Math.hypot(a.x - b.x, a.y - b.y);
  const nearest = new Map(
    regions.map((a) => [a, sort(regions, (b) => distance(a, b)).slice(1, NEIGHBOURS + 1)]),
  );
  const borders = (a: Cluster, b: Cluster) => nearest.get(a)?.includes(b);
  // A large region borders on more of the map, and a clash with it shows more.
  const typical = mean(regions, ({ size }) => size) ?? 1;
  const reach = ({ size }: Cluster) => Math.sqrt(size / typical);
  const places = new Map<Cluster, number>();
  for (let pass = 0; pass < 4; pass++) {
    for (const region of regions) {
      places.delete(region);
      const clash = (place: number) =>
        sum(places, ([other, taken]) => {
          const apart = distance(region, other) / ((reach(region) + reach(other)) / 2);
          const near = likeness[place][taken] / (0.01 + apart ** 3);
          const beside = borders(region, other) || borders(other, region);
          const unclear = beside ? Math.max(1 - differences[place][taken] / CLEAR, 0) : 0;
          return 1e4 * unclear + reach(other) * (near + (place === taken ? 10 : 0));
        });
      places.set(region, least(range(palette.length), clash) ?? 0);
    }
  }
  return [...places].map(([region, place]) => [region, palette[place]] as const);
}

export function hueDistance(a: number, b: number): number {
  const turn = Math.abs(a - b) % 360;
  return Math.min(turn, 360 - turn);
}
