/** The type of the names on the map, in one place so that measuring and drawing agree. */

import { splitName } from "../data/tree";
import type { Cluster } from "../data/types";
import type { Size } from "./placement";

const FAMILY = '"Source Serif", "Source Serif Extended", Georgia, serif';
const WIDEST = 200;
// A long name shrinks this far before it is cut short.
const SMALLEST = 13;

export interface Line extends Size {
  text: string;
  font: string;
}

const ruler = document.createElement("canvas").getContext("2d");

/** Measuring before the fonts are in would measure their stand-ins. */
export function loadLettering(): Promise<unknown> {
  const fonts = ["600", "italic 400"].map((style) => `${style} 16px ${FAMILY}`);
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font, "aő")));
}

/** A heading that grows with the cluster's share of the largest, and a line below it. */
export function letter(cluster: Cluster, largest: number, compact: boolean): Line[] {
  const [first, others] = splitName(cluster.name);
  const weight = Math.sqrt(cluster.size / largest);
  const size = Math.round(
    (cluster.level ? 13 + 4 * weight : 13 + 7 * weight) * (compact ? 0.72 : 1),
  );
  const heading = line(first.charAt(0).toUpperCase() + first.slice(1), "600", Math.max(size, 12));
  return others && !compact ? [heading, line(others, "italic 400", 12.5)] : [heading];
}

function line(text: string, style: string, size: number): Line {
  const height = Math.ceil(size * 1.18);
  const font = `${style} ${size}px/${height}px ${FAMILY}`;
  if (ruler) ruler.font = font;
  const width = Math.ceil(ruler?.measureText(text).width ?? WIDEST) + 2;
  const shorter = text.lastIndexOf(", ");
  if (width > 0.8 * WIDEST && shorter > 0) return line(text.slice(0, shorter), style, size);
  if (width > WIDEST && size > SMALLEST) return line(text, style, size - 1);
  return { text, font, height, width: Math.min(width, WIDEST) };
}
