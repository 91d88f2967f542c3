import { pairs, range } from "d3-array";
import { expect, test } from "vitest";
import { cluster } from "../data/testing";
import { overlap } from "./bounds";
import { levelAt, placeNames } from "./placement";

const measure = (_: unknown, short: boolean) => ({ width: short ? 50 : 120, height: 30 });
const crowd = range(200).map((id) => cluster(id, { x: Math.sin(id * 7), y: Math.cos(id * 3) }));

test("no name overlaps another, and zooming in makes room for more", () => {
  const counts = [100, 400, 3000].map((k) => {
    const placed = placeNames(crowd, k, false, measure);
    const clashes = placed.filter((a) => placed.some((b) => a !== b && overlap(a.box, b.box)));
    expect(clashes).toEqual([]);
    return placed.length;
  });
  for (const [fewer, more] of pairs(counts)) expect(more).toBeGreaterThan(fewer);
});

test("the earlier of two names at one spot wins", () => {
  const placed = placeNames([cluster(7), cluster(3)], 100, false, measure);
  expect(placed.map((name) => name.cluster.id)).toEqual([7]);
});

test("a name is shortened before it is dropped", () => {
  const placed = placeNames([cluster(0), cluster(1, { x: 1 })], 100, false, measure);
  expect(placed.map(({ short }) => short)).toEqual([false, true]);
});

test("a name beside its spot leaves the spot clear", () => {
  const [{ box }] = placeNames([cluster(0)], 100, true, measure);
  expect(box.bottom).toBeLessThan(0);
});

test("each level takes over at a greater zoom", () => {
  const levels = [range(10), range(50), range(250)];
  expect([1, 2, 10].map((zoom) => levelAt(zoom, levels))).toEqual([0, 1, 2]);
  expect(levelAt(1, [range(3), range(3)])).toBe(0);
});
