/** How large and how solid points are, from one document to millions. */

import type { View } from "./camera";

const LARGEST = 9;
const SMALLEST = 1.3;

/** In CSS pixels, for drawing `shown` points of a map that has `total`. */
export function pointStyle(view: View, total: number, shown: number) {
  const side = Math.min(view.width, view.height);
  const spaced = (count: number) => (0.41 * side * view.zoom ** 0.62) / Math.sqrt(count);
  // A few lit points among many grow, so that they can be found.
  const ideal = Math.max(spaced(total), Math.min(6, spaced(total) ** 0.35 * spaced(shown) ** 0.65));
  const diameter = Math.min(LARGEST, Math.max(SMALLEST, ideal));
  // A point that cannot shrink any more fades instead.
  return { diameter, opacity: 0.86 * Math.min(1, Math.max(0.1, (ideal / diameter) ** 1.5)) };
}
