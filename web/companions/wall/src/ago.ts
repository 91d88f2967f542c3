const UNITS = [
  ["day", "a", 86400],
  ["hour", "an", 3600],
  ["minute", "a", 60],
] as const;

/** How long ago something was, or its date after a week. Times are in seconds. */
export function ago(then: number, now: number): string {
  if (now - then >= 7 * 86400) {
    const style = { day: "numeric", month: "long", year: "numeric" } as const;
    return new Date(then * 1000).toLocaleDateString("en-GB", style);
  }
  for (const [unit, article, seconds] of UNITS) {
    const count = Math.floor((now - then) / seconds);
    if (count >= 1) return count === 1 ? `${article} ${unit} ago` : `${count} ${unit}s ago`;
  }
  return "just now";
}
