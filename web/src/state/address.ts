/** What the page's address holds. The API takes a selection under the same names. */

/** A document is selected when it meets every part. */
export interface Selection {
  q: string;
  /** "keyword", "meaning", "hybrid", or "" for what `textscape search` would find. */
  mode: string;
  cluster: number | null;
  /** The name of a saved selection. */
  saved: string;
  /** These three are JSON, which `state/selection.ts` reads and writes. */
  lasso: string;
  facets: string;
  parts: string;
}

export interface Address extends Selection {
  /** The id of the open document. */
  doc: string | null;
  /** Every other parameter. Views reach these through `parameter`. */
  others: Record<string, string>;
}

export const EVERYTHING: Selection = {
  q: "",
  mode: "",
  cluster: null,
  saved: "",
  lasso: "",
  facets: "",
  parts: "",
};

export function parseAddress(hash: string): Address {
  const parameters = Object.fromEntries(new URLSearchParams(hash.replace(/^#/, "")));
  const {
    q = "",
    mode = "",
    cluster = "",
    saved = "",
    lasso = "",
    facets = "",
    parts = "",
    doc = null,
    ...others
  } = parameters;
  const id = /^-?\d+$/.test(cluster) ? Number(cluster) : null;
  return { q, mode, cluster: id, saved, lasso, facets, parts, doc, others };
}

export function formatAddress({ others, ...address }: Address): string {
  return toParameters({ ...address, ...others });
}

/** Leaves out whatever is null or empty. */
export function toParameters(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  return new URLSearchParams(given).toString();
}
