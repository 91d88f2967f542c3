import { signal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { SIDES, speciesColour } from "../arena/colours";
import { add, gap, pick, remove, shift, type Thing, type Tool } from "../arena/editing";
import { Painter } from "../arena/painter";
import { frame, lesson, overview, problem, watched } from "../state";
import type { Lesson, Point } from "../types";

export const tool = signal<Tool>("move");

const SHORTEST_WALL = 12;

export function Arena() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter | null>(null);
  const drag = useRef<{ before: Lesson; thing: Thing; from: Point; moved: boolean } | null>(null);
  const { rules } = overview.value;

  useSignalEffect(() => {
    painter.current ??= new Painter(canvas.current as HTMLCanvasElement, rules);
    paint(painter.current);
  });

  function place(event: PointerEvent): Point {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const scale = rules.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  }

  function press(event: PointerEvent) {
    const at = place(event);
    let thing = pick(lesson.value, at, rules) ?? roverAt(at);
    if (tool.value === "erase" || event.button === 2) {
      if (thing) lesson.value = remove(lesson.value, thing);
      return;
    }
    if (tool.value !== "move") {
      const added = add(lesson.value, tool.value, at, rules);
      if (!added) {
        problem.value = "The arena has no room for more of these. Erase one first.";
        return;
      }
      [lesson.value, thing] = added;
    }
    if (!thing) watched.value = robotAt(at);
    drag.current = thing && { before: lesson.value, thing, from: at, moved: false };
    canvas.current?.setPointerCapture(event.pointerId);
  }

  function slide(event: PointerEvent) {
    const [x, y] = place(event);
    if (drag.current) {
      const { before, thing, from } = drag.current;
      drag.current.moved ||= gap(from, [x, y]) > 3;
      if (drag.current.moved)
        lesson.value = shift(before, thing, [x - from[0], y - from[1]], rules);
    }
    canvas.current?.classList.toggle("over", pick(lesson.value, [x, y], rules) !== null);
  }

  function release(event: PointerEvent) {
    if (!drag.current) return;
    const { thing, moved } = drag.current;
    drag.current = null;
    if (thing.list === "walls") {
      const wall = lesson.value.walls[thing.index];
      if (gap(wall, wall.slice(2)) < SHORTEST_WALL) lesson.value = remove(lesson.value, thing);
    } else if (tool.value === "move" && !moved) {
      watched.value = robotAt(place(event));
    } else {
      tool.value = "move";
    }
  }

  return (
    <canvas
      ref={canvas}
      class="arena"
      data-tool={tool.value}
      aria-label="Training arena"
      onPointerDown={press}
      onPointerMove={slide}
      onPointerUp={release}
      onPointerCancel={release}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}

function robotAt(at: Point): number | null {
  const robots = frame.value?.bodies.slice(0, overview.value.rules.teamSize) ?? [];
  const gaps = robots.map((body) => gap(body, at));
  const least = Math.min(...gaps);
  return least < 40 ? gaps.indexOf(least) : null;
}

function roverAt(at: Point): Thing | null {
  const enemies = frame.value?.bodies.slice(overview.value.rules.teamSize) ?? [];
  const index = lesson.value.enemies.findIndex((_, i) => enemies[i] && gap(enemies[i], at) < 20);
  return index < 0 ? null : { list: "enemies", index };
}

function paint(painter: Painter) {
  const { spawn, walls, flags, enemies, keep_distance, rewards } = lesson.value;
  const { teamSize, inputs } = overview.value.rules;
  const { bodies = [], species = [], tick = 0, brain = null } = frame.value ?? {};
  const colours = bodies.map((_, i) => (i < teamSize ? speciesColour(species[i]) : SIDES[1]));
  painter.begin();
  painter.base(spawn, SIDES[0]);
  for (const wall of walls) painter.wall(wall);
  painter.robots(bodies.slice(0, teamSize), colours, tick);
  for (const flag of flags) painter.flag(flag);
  enemies.forEach(({ kind, at }, i) => {
    const body = bodies[teamSize + i];
    const [x, y] = kind === "rover" && body ? body : at;
    if (kind === "rover") painter.ring(...at, 10, `${SIDES[1]}66`, 1.5, [2, 5]);
    if (keep_distance && rewards.approach_enemy) painter.ring(x, y, keep_distance, "#ffffff20", 1);
    painter.enemy(kind, [x, y], body?.[2] ?? 0);
  });
  painter.shots(bodies, colours);
  const rays = inputs.findIndex((name) => name.startsWith("wall"));
  if (brain) painter.spotlight(bodies[brain.robot], brain.values.slice(rays));
}
