/** Numbers and dates in the reader's own conventions. */

const numbers = new Intl.NumberFormat();
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const formatNumber = (value: number) => numbers.format(value);

export const formatDocuments = (count: number) =>
  `${formatNumber(count)} ${count === 1 ? "document" : "documents"}`;

/** A date without a zone is read as local time, so it shows as it was written. */
export const formatDate = (iso: string) => dates.format(new Date(iso));
