/** What the page's address holds. The API takes a selection under the same names. */

/** A document is selected when it meets every part. */
export interface Selection {
  q: string;
  cluster: number | null;
}

export interface Address extends Selection {
  /** The id of the open document. */
  doc: string | null;
}

export const EVERYTHING: Selection = { q: "", cluster: null };

export function parseAddress(hash: string): Address {
  const parameters = new URLSearchParams(hash.replace(/^#/, ""));
  const cluster = parameters.get("cluster") ?? "";
  return {
    q: parameters.get("q") ?? "",
    cluster: /^-?\d+$/.test(cluster) ? Number(cluster) : null,
    doc: parameters.get("doc"),
  };
}

/** Leaves out whatever is null or empty. */
export function toParameters(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== "");
  return new URLSearchParams(given).toString();
}
