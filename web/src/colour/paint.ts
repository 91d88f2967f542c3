/** Turns a tone into a colour for the theme. */

import { clampChroma, modeOklch, modeRgb, useMode as register } from "culori/fn";
import type { Tone } from "./tones";

export type Rgb = [number, number, number];

const toRgb = register(modeRgb);
register(modeOklch);

/** The colour of a cluster's points, with channels from 0 to 255. */
export function paint({ hue, lift }: Tone, dark: boolean): Rgb {
  // Yellows turn to mud unless they are lighter than blues.
  const yellowness = hue === null ? 0 : Math.max(0, Math.cos(((hue - 95) * Math.PI) / 180)) ** 2;
  const l = (dark ? 0.73 : 0.615) + lift + (dark ? 0.07 : 0.09) * yellowness;
  const c = hue === null ? 0 : dark ? 0.125 : 0.145;
  const { r, g, b } = toRgb(clampChroma({ mode: "oklch", l, c, h: hue ?? 0 }, "oklch"));
  return [r, g, b].map((channel) => Math.round(255 * channel)) as Rgb;
}

/** A style that sets `--tone` for both themes, for the style sheets to use. */
export function toneStyle(tone: Tone | undefined): Record<string, string> {
  const css = (dark: boolean) => (tone ? `rgb(${paint(tone, dark).join(" ")})` : "gray");
  return { "--tone": `light-dark(${css(false)}, ${css(true)})` };
}
