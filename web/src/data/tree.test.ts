import { expect, test } from "vitest";
import { cluster } from "./testing";
import { Tree } from "./tree";
import { type Cluster, NO_TEXT } from "./types";

const tree = new Tree([
  cluster(0),
  cluster(1, { parent: 0, level: 1 }),
  cluster(2, { parent: 1, level: 2 }),
  cluster(3, { parent: 1, level: 2 }),
  cluster(NO_TEXT),
]);
const ids = (clusters: Cluster[]) => clusters.map(({ id }) => id);

test("an only child is passed over", () => {
  expect(ids(tree.parts(0))).toEqual([2, 3]);
  expect(ids(tree.trail(3))).toEqual([0, 3]);
});

test("rows count towards every level", () => {
  const counts = tree.count(Uint32Array.of(0, 1, 3), Int32Array.of(2, 3, 3, NO_TEXT));
  expect(Object.fromEntries(counts)).toEqual({ 0: 2, 1: 2, 2: 1, 3: 1, [NO_TEXT]: 1 });
});
