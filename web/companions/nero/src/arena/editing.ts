import type { EnemyKind, Lesson, Point, Rules, Wall } from "../types";

export type Tool = "move" | "wall" | "flag" | EnemyKind | "erase";
export type Thing =
  | { list: "spawn" }
  | { list: "flags" | "enemies"; index: number }
  | { list: "walls"; index: number; end?: 0 | 1 };
type Field = Pick<Rules, "width" | "height" | "radius" | "baseRadius">;

export const MOST = { walls: 100, flags: 20, enemies: 50 };
const REACH = 16;

export const gap = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The thing under a point. Small things come first, and the base last. */
export function pick(lesson: Lesson, at: Point, field: Field): Thing | null {
  const enemy = lesson.enemies.findLastIndex((enemy) => gap(enemy.at, at) < REACH);
  if (enemy >= 0) return { list: "enemies", index: enemy };
  const flag = lesson.flags.findLastIndex(([x, y]) => gap([x + 4, y - 10], at) < REACH + 6);
  if (flag >= 0) return { list: "flags", index: flag };
  const index = lesson.walls.findLastIndex((wall) => gapToWall(wall, at) < REACH * 0.7);
  if (index >= 0) {
    const end = ([0, 1] as const).find(
      (end) => gap(lesson.walls[index].slice(2 * end), at) < REACH,
    );
    return { list: "walls", index, end };
  }
  return gap(lesson.spawn, at) < field.baseRadius ? { list: "spawn" } : null;
}

/** Add what a tool makes, and give it as the thing to drag. Null when there is no more room. */
export function add(
  lesson: Lesson,
  tool: "wall" | "flag" | EnemyKind,
  point: Point,
  field: Field,
): [Lesson, Thing] | null {
  const list = tool === "wall" ? "walls" : tool === "flag" ? "flags" : "enemies";
  const index = lesson[list].length;
  if (index >= MOST[list]) return null;
  const at = inside(point, field, field.radius);
  const made = { walls: [...at, ...at], flags: at, enemies: { kind: tool, at } }[list];
  return [
    { ...lesson, [list]: [...lesson[list], made] },
    { list, index, end: 1 },
  ];
}

export function remove(lesson: Lesson, thing: Thing): Lesson {
  if (thing.list === "spawn") return lesson;
  return { ...lesson, [thing.list]: lesson[thing.list].toSpliced(thing.index, 1) };
}

/** Move a thing, or one end of a wall, and keep it in the arena. */
export function shift(lesson: Lesson, thing: Thing, [dx, dy]: Point, field: Field): Lesson {
  const moved = ([x, y]: number[], margin = field.radius) =>
    inside([x + dx, y + dy], field, margin);
  if (thing.list === "spawn") return { ...lesson, spawn: moved(lesson.spawn) };
  const { index } = thing;
  if (thing.list === "walls") {
    const ends = [lesson.walls[index].slice(0, 2), lesson.walls[index].slice(2)];
    const held = ends.filter((_, end) => (thing.end ?? end) === end);
    // The first end to reach an edge stops both.
    for (const at of held) {
      const [x, y] = moved(at, 0);
      [dx, dy] = [x - at[0], y - at[1]];
    }
    const wall = ends.flatMap((at) => (held.includes(at) ? moved(at, 0) : at));
    return { ...lesson, walls: lesson.walls.with(index, wall as Wall) };
  }
  if (thing.list === "flags") {
    return { ...lesson, flags: lesson.flags.with(index, moved(lesson.flags[index])) };
  }
  const { kind, at } = lesson.enemies[index];
  return { ...lesson, enemies: lesson.enemies.with(index, { kind, at: moved(at) }) };
}

function inside([x, y]: Point, field: Field, margin: number): Point {
  const clamp = (value: number, most: number) =>
    Math.round(Math.min(Math.max(value, margin), most - margin));
  return [clamp(x, field.width), clamp(y, field.height)];
}

function gapToWall([x1, y1, x2, y2]: Wall, [x, y]: Point) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.min(
    Math.max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0),
    1,
  );
  return gap([x1 + along * dx, y1 + along * dy], [x, y]);
}
