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

test("of two names at one spot, the later is nudged and not dropped", () => {
  const placed = placeNames([cluster(7), cluster(3)], 100, false, measure);
  const offCentre = placed.map(({ box }) => box.top + box.bottom !== 0);
  expect(offCentre).toEqual([false, true]);
});

test("in a crowd, names are shortened so that more of them fit", () => {
  const placed = placeNames(crowd, 200, false, measure);
  const long = placeNames(crowd, 200, false, (it) => measure(it, false));
  expect(placed.length).toBeGreaterThan(long.length);
});

test("a name at the edge of the frame stays in it", () => {
  const frame = { left: -200, top: -200, right: 101, bottom: 200 };
  const [{ box }] = placeNames([cluster(0, { x: 1 })], 100, false, measure, frame);
  expect(box.right).toBe(101);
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
