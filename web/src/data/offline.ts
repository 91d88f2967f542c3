/** The documents that `textscape export -o map.html` put in the page itself. */

import { range } from "d3-array";
import type { Selection } from "../state/address";
import { listsByName } from "../state/selection";
import type { Exported } from "./exported";
import { fold, mark, queryReader, score, snippet } from "./matching";
import type { Source } from "./source";
import { tallyOf } from "./tallies";
import { Tree } from "./tree";
import type { Preview } from "./types";

const PAGE = 30;

export function offlineSource(exported: Exported): Source {
  const { name, clusters, xy, cluster, documents, columns, story } = exported;
  const tree = new Tree(clusters);
  const tallies = new Map(exported.facets.map((it) => [it.column, tallyOf(it, documents.length)]));
  const read = queryReader(exported.inflections, exported.stopWords);
  let parsed = { q: "", clauses: read("") };
  const parseQuery = (q: string) => {
    if (q !== parsed.q) parsed = { q, clauses: read(q) };
    return parsed.clauses;
  };
  let folded: string[] | undefined;
  let last = { q: "", rows: range(documents.length) };

  function tally(column: string) {
    const found = tallies.get(column);
    if (!found) throw new Error(`There is no facet "${column}".`);
    return found;
  }

  /** One column's choice can be left aside, so that its other values are still counted. */
  function select({ q, cluster: chosen, lasso, facets }: Selection, aside?: string): number[] {
    if (q !== last.q) {
      folded ??= documents.map(([, , title, text]) => fold(`${title}\n${text}`));
      const scores = score(folded, parseQuery(q));
      const rows = range(documents.length).filter((row) => !q || scores[row]);
      last = { q, rows: rows.sort((a, b) => scores[b] - scores[a]) };
    }
    const leaves = chosen !== null && new Set(tree.leaves(chosen));
    const corners: number[] | null = lasso ? JSON.parse(lasso) : null;
    const tests = [...listsByName<(string | number)[]>(facets)]
      .filter(([column]) => column !== aside)
      .map(([column, choice]) => tally(column).test(choice));
    return last.rows.filter(
      (row) =>
        tests.every((passes) => passes(row)) &&
        (!leaves || leaves.has(cluster[row])) &&
        (!corners || encloses(corners, xy[2 * row], xy[2 * row + 1])),
    );
  }

  function preview(row: number, q: string): Preview {
    const [id, date, title, text] = documents[row];
    const clauses = parseQuery(q);
    const [first] = text.split("\n", 1);
    const repeated = title && first.replace(/^#+/, "").trim() === title;
    const below = (repeated && text.slice(first.length).trim()) || text;
    return { row, id, date, title: mark(title, clauses), snippet: snippet(below, clauses) };
  }

  return {
    live: false,
    overview: async () => ({ name, documents: documents.length, clusters, facts: { story } }),
    points: async () => ({ xy: Float32Array.from(xy), cluster: Int32Array.from(cluster) }),
    facets: async () => [...tallies.values()].map(({ facet }) => facet),
    counts: async (selection) => ({
      total: select(selection).length,
      facets: [...tallies].map(([column, { count }]) => count(select(selection, column))),
    }),
    shades: async (column) => tally(column).shades(),
    async matches(selection) {
      const bits = new Uint8Array(Math.ceil(documents.length / 8));
      for (const row of select(selection)) bits[row >> 3] |= 1 << (row & 7);
      return bits;
    },
    async documents(selection, offset) {
      const rows = select(selection);
      const page = rows.slice(offset, offset + PAGE).map((row) => preview(row, selection.q));
      return { query: selection.q, total: rows.length, documents: page, suggestion: null };
    },
    preview: async (row, q) => preview(row, q),
    async document(id, q) {
      const row = documents.findIndex(([each]) => each === id);
      if (row < 0) throw new Error(`There is no document "${id}".`);
      const cells = columns.map(([column, values]) => ({ column, value: values[row] }));
      return { preview: preview(row, q), text: mark(documents[row][3], parseQuery(q)), cells };
    },
  };
}

/** Whether a ray from the point crosses the outline an odd number of times. */
function encloses(corners: number[], x: number, y: number): boolean {
  let odd = false;
  for (let at = 0, before = corners.length - 2; at < corners.length; before = at, at += 2) {
    const [x0, y0, x1, y1] = [corners[at], corners[at + 1], corners[before], corners[before + 1]];
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) odd = !odd;
  }
  return odd;
}
