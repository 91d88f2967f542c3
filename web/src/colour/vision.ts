/** How far apart two tones look to whoever tells them apart least well. */

import {
  differenceEuclidean,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  modeLrgb,
  modeOklab,
  useMode as register,
} from "culori/fn";
import { min } from "d3-array";
import { paint } from "./paint";
import type { Tone } from "./tones";

register(modeLrgb);
const toOklab = register(modeOklab);
const difference = differenceEuclidean("oklab");
// Machado, Oliveira and Fernandes (2009), at full severity.
const DEFICIENCIES = [filterDeficiencyDeuter(), filterDeficiencyProt(), filterDeficiencyTrit()];

export type Looks = ReturnType<typeof looksOf>;

/** The tone in both themes, with full colour vision and with each kind of colour blindness. */
export function looksOf(tone: Tone) {
  return [false, true].flatMap((dark) => {
    const [r, g, b] = paint(tone, dark).map((channel) => channel / 255);
    const colour = { mode: "rgb", r, g, b } as const;
    return [colour, ...DEFICIENCIES.map((see) => see(colour))].map((seen) => toOklab(seen));
  });
}

/** The least distance in OKLab, where about 0.02 is just noticeable. */
export function leastDifference(a: Looks, b: Looks): number {
  return min(a, (look, at) => difference(look, b[at])) ?? 0;
}
