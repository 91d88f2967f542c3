/** Tones in which clusters that are near each other on the map have near hues. */

import { mean, sum } from "d3-array";
import type { Rgb } from "../../colour/paint";
import type { Tone } from "../../colour/tones";
import type { Tree } from "../../data/tree";
import { type Cluster, NO_TEXT } from "../../data/types";

const LIFT = 0.055;

/** The hue goes once round the map. Lightness alternates, so that the borders still show. */
export function nearHues(tree: Tree): Map<number, Tone> {
  const tones = new Map<number, Tone>([[NO_TEXT, { hue: null, lift: 0 }]]);
  const regions = tree.children(null).filter(({ id }) => id !== NO_TEXT);
  const [x, y] = [mean(regions, (it) => it.x) ?? 0, mean(regions, (it) => it.y) ?? 0];
  const angle = (it: Cluster) => Math.atan2(it.y - y, it.x - x);

  function share(clusters: Cluster[], from: number, span: number, lift: number): void {
    const total = sum(clusters, ({ size }) => Math.sqrt(size));
    clusters
      .toSorted((a, b) => angle(a) - angle(b))
      .forEach((cluster, at) => {
        const own = (span * Math.sqrt(cluster.size)) / total;
        const step = clusters.length > 1 ? LIFT * 0.45 ** cluster.level * (at % 2 ? 1 : -1) : 0;
        tones.set(cluster.id, { hue: from + own / 2, lift: lift + step });
        share(tree.children(cluster.id), from, own, lift + step);
        from += own;
      });
  }
  share(regions, 0, 360, 0);
  return tones;
}

/** A colour that suits a point is garish over a whole field. */
export function softened(colour: Rgb): Rgb {
  const grey = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2];
  return colour.map((channel) => Math.round(0.68 * channel + 0.32 * grey)) as Rgb;
}
