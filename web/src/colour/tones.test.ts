import { range } from "d3-array";
import { expect, test } from "vitest";
import { cluster } from "../data/testing";
import { Tree } from "../data/tree";
import { assignTones, hueDistance, type Tone } from "./tones";
import { leastDifference, looksOf } from "./vision";

const regions = range(25).map((id) =>
  cluster(id, { x: (id % 5) * 0.4, y: Math.floor(id / 5) * 0.4 }),
);
const children = range(5).map((at) => cluster(25 + at, { parent: 0, level: 1, x: at / 100 }));
const tones = assignTones(new Tree([...regions, ...children]));
const apart = (a: number, b: number) =>
  hueDistance(tones.get(a)?.hue ?? NaN, tones.get(b)?.hue ?? NaN);

const looks = (id: number) => looksOf(tones.get(id) as Tone);

test("a red and a green of one lightness are alike to some eyes", () => {
  const [red, green] = [30, 140].map((hue) => looksOf({ hue, lift: 0 }));
  expect(leastDifference(red, green)).toBeLessThan(0.06);
});

test("neighbouring regions differ clearly, with any kind of colour blindness", () => {
  for (const a of regions) {
    const near = regions.filter((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 0.5);
    for (const b of near)
      expect(leastDifference(looks(a.id), looks(b.id))).toBeGreaterThanOrEqual(0.08);
  }
});

test("children differ from each other and stay near their parent", () => {
  expect(new Set(children.map(({ id }) => tones.get(id)?.hue)).size).toBe(children.length);
  for (const { id } of children) expect(apart(id, 0)).toBeLessThan(30);
});
