import { expect, test } from "vitest";
import type { Lesson } from "../types";
import { add, pick, remove, shift, type Thing } from "./editing";

const field = { width: 1000, height: 640, radius: 7, baseRadius: 55 };
const lesson: Lesson = {
  rewards: {},
  keep_distance: 0,
  lifetime: 400,
  spawn: [100, 100],
  walls: [[300, 100, 300, 300]],
  flags: [],
  enemies: [{ kind: "turret", at: [110, 100] }],
};

test("a wall moves whole by its middle, and stretches by an end", () => {
  const drag = (y: number) => shift(lesson, pick(lesson, [302, y], field) as Thing, [50, 0], field);
  expect(drag(200).walls).toEqual([[350, 100, 350, 300]]);
  expect(drag(298).walls).toEqual([[300, 100, 350, 300]]);
});

test("an enemy on the base is picked before it, and the base cannot be erased", () => {
  expect(remove(lesson, pick(lesson, [110, 100], field) as Thing).enemies).toEqual([]);
  expect(remove(lesson, pick(lesson, [70, 100], field) as Thing)).toBe(lesson);
});

test("nothing is placed or dragged out of the arena", () => {
  expect(add(lesson, "flag", [-20, 700], field)?.[0].flags).toEqual([[7, 633]]);
  expect(shift(lesson, { list: "spawn" }, [5000, -5000], field).spawn).toEqual([993, 7]);
  const pushed = shift(lesson, { list: "walls", index: 0 }, [0, 5000], field);
  expect(pushed.walls).toEqual([[300, 440, 300, 640]]);
});
