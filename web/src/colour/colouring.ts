/** Ways to colour the map other than by its clusters' own tones. */

import { range } from "d3-array";
import type { Facet } from "../data/types";
import { formatEdge, formatValue } from "../facets/labels";
import { choices, toggleValue } from "../state/selection";
import type { Workspace } from "../state/workspace";
import type { Rgb } from "./paint";

export interface Colouring {
  /** In the address. */
  id: string;
  name: string;
  /** Runs again when a signal that it reads before its first `await` changes. */
  load(abort: AbortSignal): Promise<Shading>;
}

export interface Shading {
  /** By row, a place in `keys`. Any larger number is grey. */
  shades: ArrayLike<number>;
  keys: Key[];
  /** Whether the keys run from low to high, and so take a ramp. */
  ordered?: boolean;
  /** What grey means, if anything is grey. */
  rest?: string;
}

export interface Key {
  label: string;
  chosen?(): boolean;
  select?(): void;
}

// Okabe and Ito's colours, which stay apart under each kind of colour blindness. Wine and white
// stand in for their black, and the yellow is darker on a light ground.
const CATEGORIES = {
  light: ["0072b2", "e69f00", "009e73", "cc79a7", "d55e00", "56b4e9", "66203f", "c4b920"],
  dark: ["3a8fd0", "e69f00", "1fb488", "dc8ab7", "e4691a", "8fd3fa", "f2ede4", "f0e442"],
};
// Viridis, without the end that would sink into the ground.
const RAMP = {
  light: ["440154", "443983", "31688e", "21918c", "35b779", "90d743", "d8d219"],
  dark: ["5a4a9e", "3b62a0", "2a7f95", "21a585", "54c568", "a5db36", "fde725"],
};
const MOST_COLOURS = CATEGORIES.light.length;
export const grey = (dark: boolean): Rgb => (dark ? [78, 82, 92] : [198, 196, 190]);

export function paletteOf({ keys, ordered }: Shading, dark: boolean): Rgb[] {
  const stops = (ordered ? RAMP : CATEGORIES)[dark ? "dark" : "light"].map(
    (hex) => [0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Rgb,
  );
  return keys.map((_, at) => {
    if (!ordered) return stops[at % stops.length];
    const along = ((stops.length - 1) * at) / Math.max(keys.length - 1, 1);
    const [low, high] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return low.map((from, channel) =>
      Math.round(from + (high[channel] - from) * (along % 1)),
    ) as Rgb;
  });
}

export function columnColourings({ atlas, source }: Workspace): Colouring[] {
  return atlas.facets.map((facet) => ({
    id: `column:${facet.column}`,
    name: facet.column,
    async load(signal) {
      const shades = await source.shades(facet.column, signal);
      return facet.kind === "category" ? byCategory(facet, shades) : byBin(facet, shades);
    },
  }));
}

/** The commonest values get a colour. Having no value is not one of them. */
function byCategory({ column, values }: Facet, codes: Uint8Array): Shading {
  const shown = values.filter(Boolean).slice(0, MOST_COLOURS);
  const places = Uint8Array.from(range(256), (code) => shown.indexOf(values[code]));
  const keys = shown.map((value) => ({
    label: formatValue(value),
    chosen: () => choices.value.get(column)?.includes(value) ?? false,
    select: () => toggleValue(column, value),
  }));
  const rest = values.filter(Boolean).length > shown.length ? "Other or none" : "None";
  return {
    shades: codes.map((code) => places[code]),
    keys,
    rest: values.length > shown.length ? rest : undefined,
  };
}

function byBin(facet: Facet, shades: Uint8Array): Shading {
  const keys = facet.totals.map((_, at) => ({ label: formatEdge(facet, facet.edges[at]) }));
  return { shades, keys, ordered: true, rest: shades.includes(255) ? "None" : undefined };
}
