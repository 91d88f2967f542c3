import { expect, test } from "vitest";
import { ago } from "./ago";

const noon = new Date(2024, 2, 5, 12).getTime() / 1000;

test.each([
  [-30, "just now"],
  [59, "just now"],
  [60, "a minute ago"],
  [330, "5 minutes ago"],
  [3600, "an hour ago"],
  [86399, "23 hours ago"],
  [2 * 86400, "2 days ago"],
  [7 * 86400, "5 March 2024"],
])("%i seconds later it reads %s", (seconds, words) => {
  expect(ago(noon, noon + seconds)).toBe(words);
});
