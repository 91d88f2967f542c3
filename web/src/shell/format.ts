/** Numbers and dates in the reader's own conventions. */

const numbers = new Intl.NumberFormat();
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const formatNumber = (value: number) => numbers.format(value);

const shares = new Intl.NumberFormat(undefined, { style: "percent" });

export const formatShare = (share: number) =>
  share > 0 && share < 0.005 ? `<${shares.format(0.01)}` : shares.format(share);

export const formatDocuments = (count: number) =>
  `${formatNumber(count)} ${count === 1 ? "document" : "documents"}`;

/** A date without a zone is read as local time, so it shows as it was written. */
export const formatDate = (iso: string) => dates.format(new Date(iso));
