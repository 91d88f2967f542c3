import { range } from "d3-array";
import { expect, test } from "vitest";
import { cluster } from "../data/testing";
import { Tree } from "../data/tree";
import { assignTones, hueDistance } from "./tones";

const regions = range(25).map((id) =>
  cluster(id, { x: (id % 5) * 0.4, y: Math.floor(id / 5) * 0.4 }),
);
const children = range(5).map((at) => cluster(25 + at, { parent: 0, level: 1, x: at / 100 }));
const tones = assignTones(new Tree([...regions, ...children]));
const apart = (a: number, b: number) =>
  hueDistance(tones.get(a)?.hue ?? NaN, tones.get(b)?.hue ?? NaN);

test("neighbouring regions differ clearly in hue", () => {
  for (const a of regions) {
    const near = regions.filter((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 0.5);
    for (const b of near) expect(apart(a.id, b.id)).toBeGreaterThanOrEqual(60);
  }
});

test("children differ from each other and stay near their parent", () => {
  expect(new Set(children.map(({ id }) => tones.get(id)?.hue)).size).toBe(children.length);
  for (const { id } of children) expect(apart(id, 0)).toBeLessThan(30);
});
