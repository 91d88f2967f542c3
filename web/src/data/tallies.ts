/** The facets of an offline page. They count and select as `textscape/reports/facets.py` does. */

import { range } from "d3-array";
import type { Coded } from "./exported";
import type { Facet } from "./types";

const UNCOLOURED = 255;

export function tallyOf(coded: Coded, size: number) {
  const { column, kind, unit = "", values = [], edges = [], codes, owners, numbers } = coded;
  const length = numbers ? edges.length - 1 : values.length;

  function eachEntry(visit: (row: number, code: number) => void): void {
    codes.forEach((code, at) => {
      if (code < length) visit(owners?.[at] ?? at, code);
    });
  }

  function count(rows: number[]): number[] {
    const [held, counts] = [new Set(rows), new Array<number>(length).fill(0)];
    eachEntry((row, code) => {
      if (held.has(row)) counts[code]++;
    });
    return counts;
  }

  return {
    facet: { column, kind, unit, values, edges, totals: count(range(size)) } as Facet,
    count,
    /** Whether a row has any of the values, or lies from the first number up to the second. */
    test(choice: (string | number)[]): (row: number) => boolean {
      if (numbers) {
        const [from, below] = choice.map(Number);
        return (row) => from <= (numbers[row] ?? NaN) && (numbers[row] ?? NaN) < below;
      }
      const [wanted, rows] = [values.map((value) => choice.includes(value)), new Set<number>()];
      eachEntry((row, code) => wanted[code] && rows.add(row));
      return (row) => rows.has(row);
    },
    /** By row, its bin or the place of its commonest value. */
    shades(): Uint8Array {
      const shades = new Uint8Array(size).fill(UNCOLOURED);
      eachEntry((row, code) => {
        shades[row] = Math.min(shades[row], code);
      });
      return shades;
    },
  };
}
