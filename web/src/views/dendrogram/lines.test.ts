import { expect, test } from "vitest";
import { above, type Branch, linesOf, opening } from "./lines";

const branches: Branch[] = [[], [], [], [0, 2], [1, 3]].map((children, id) => ({
  id,
  children,
  name: "",
  size: [10, 10, 10, 20, 30][id],
  height: 0,
  document: null,
}));

test("an open branch lies between its children", () => {
  const lines = linesOf(branches, new Set([3, 4]));
  expect(lines.map(({ branch }) => branch.id)).toEqual([1, 4, 0, 3, 2]);
  expect(lines.map(({ before }) => before)).toEqual([0, 0, 10, 10, 20]);
});

test("opening stops at the number of parts, or at the leaves", () => {
  expect(opening(branches, 4, 2)).toEqual([4]);
  expect(opening(branches, 4, 9)).toEqual([4, 3]);
});

test("the branches above a leaf lead to the root", () => {
  expect(above(branches, 2)).toEqual([3, 4]);
});
