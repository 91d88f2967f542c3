/** The API's trends, and their period in milliseconds as the timeline counts them. */

export interface Trend {
  name: string;
  cluster: number | null;
  documents: number;
  before: number;
  new: boolean;
  /** Over time. The last third is the period. */
  shares: number[];
}

export interface Trends {
  since: string;
  until: string;
  baseline: string | null;
  documents: number;
  before: number;
  clusters: Trend[];
  phrases: Trend[];
}

export const DAY = 86_400_000;

export const timeOf = (moment: string) => Date.parse(`${moment}Z`);
export const periodOf = ({ since, until }: Trends) => [timeOf(since), timeOf(until)];

/** The next or the last period of the same length. Whole months stay whole months. */
export function shifted([from, below]: number[], by: 1 | -1): number[] {
  const months = [from, below].map((time) => {
    const date = new Date(time);
    return 12 * (date.getUTCFullYear() - 2000) + date.getUTCMonth();
  });
  const startOf = (month: number) => Date.UTC(2000, month);
  if (startOf(months[0]) === from && startOf(months[1]) === below) {
    return months.map((month) => startOf(month + by * (months[1] - months[0])));
  }
  return [from, below].map((time) => time + by * (below - from));
}
