import type { Body, EnemyKind, Point, Rules, Wall } from "../types";
import { FLAG, SIDES, WALL } from "./colours";

const TURN = 2 * Math.PI;
const TRAIL = 14;
const SHOT_TICKS = 7;

/** Draws the things of an arena, in the arena's own units. */
export class Painter {
  private pen: CanvasRenderingContext2D;
  private trails: Point[][] = [];
  private tick = 0;

  constructor(
    private canvas: HTMLCanvasElement,
    private rules: Rules,
  ) {
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  /** The floor is the canvas's background, so each picture starts clear. */
  begin() {
    const { canvas, pen, rules } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== width) {
      canvas.width = width;
      canvas.height = Math.round((width * rules.height) / rules.width);
    }
    pen.setTransform(width / rules.width, 0, 0, width / rules.width, 0, 0);
    pen.clearRect(0, 0, rules.width, rules.height);
    pen.lineCap = pen.lineJoin = "round";
  }

  base([x, y]: Point, colour: string, captured = 0) {
    const radius = this.rules.baseRadius;
    this.glow(x, y, radius * 1.5, colour, "26");
    this.ring(x, y, radius, `${colour}88`, 1.5, [3, 7]);
    if (captured > 0) this.ring(x, y, radius + 6, FLAG, 4, [], captured);
    this.pen.fillStyle = `${colour}77`;
    this.pen.font = "600 11px Inter";
    this.pen.textAlign = "center";
    this.pen.fillText("BASE", x, y + 4);
  }

  wall([x1, y1, x2, y2]: Wall) {
    this.line([x1, y1], [x2, y2], `${WALL}1c`, 14);
    this.line([x1, y1], [x2, y2], WALL, 5);
  }

  flag([x, y]: Point) {
    this.glow(x, y, 50, FLAG, "40");
    this.line([x, y + 6], [x, y - 24], FLAG, 2.5);
    this.shape([x, y, 0], "M0-25L20-17L0-9Z", FLAG);
  }

  enemy(kind: EnemyKind, [x, y]: Point, heading: number) {
    const red = SIDES[1];
    this.glow(x, y, 44, red, "40");
    if (kind === "dummy") {
      this.ring(x, y, 11, red, 2.5);
      this.ring(x, y, 2.5, red, 5);
    } else if (kind === "turret") {
      this.ring(x, y, this.rules.firingRange, `${red}30`, 1, [2, 8]);
      this.shape([x, y, 0], "M12 0L6 10.4H-6L-12 0L-6-10.4H6Z", "#8c3348");
      this.shape([x, y, heading], "M-5-5H5V-2H19V2H5V5H-5Z", red);
    } else {
      this.shape([x, y, heading], "M-11-11H9V-6H-11ZM-11 6H9V11H-11Z", "#8c3348");
      this.shape([x, y, heading], "M-8-6H6L15 0L6 6H-8Z", red);
    }
  }

  robots(bodies: Body[], colours: string[], tick: number) {
    this.extendTrails(bodies, tick);
    bodies.forEach(([x, y, heading, health], i) => {
      if (health <= 0) {
        this.shape([x, y, heading], "M6 0L1 1L-5 5L-3 0L-5-5L0-3Z", `${colours[i]}38`);
        return;
      }
      this.path(this.trails[i], `${colours[i]}1c`, 3);
      this.path(this.trails[i].slice(-TRAIL / 2), `${colours[i]}28`, 3);
      this.shape([x, y, heading], "M9 0L-6.5 6.5L-3.5 0L-6.5-6.5Z", colours[i]);
      const share = health / this.rules.hitPoints;
      if (share < 1) this.ring(x, y, 11, `${colours[i]}99`, 1.5, [], share);
    });
  }

  shots(bodies: Body[], colours: string[]) {
    const pen = this.pen;
    pen.globalCompositeOperation = "lighter";
    bodies.forEach(([x, y, heading, health, reloading, length], i) => {
      const flown = (this.rules.reload - reloading + 1) / SHOT_TICKS;
      if (flown > 1 || health <= 0) return;
      const at = (far: number) => along([x, y], heading, far);
      this.line(at(Math.max(flown * length - 16, 0)), at(flown * length), `${colours[i]}aa`, 1.5);
      if (flown > 0.8) this.glow(...at(length), 8, colours[i], "70");
    });
    pen.globalCompositeOperation = "source-over";
  }

  /** Marks the robot whose network is shown, with its wall rays and its aim. */
  spotlight([x, y, heading]: Body, rays: number[]) {
    this.ring(x, y, 16, "#ffffff", 1.5);
    this.rules.rayAngles.forEach((angle, i) => {
      const end = along([x, y], heading + angle, this.rules.rayRange * (1 - rays[i]));
      this.line([x, y], end, rays[i] > 0 ? "#ffffff88" : "#ffffff22", 1);
    });
  }

  ring(
    x: number,
    y: number,
    radius: number,
    colour: string,
    width: number,
    dash: number[] = [],
    part = 1,
  ) {
    const pen = this.pen;
    pen.beginPath();
    pen.arc(x, y, radius, -TURN / 4, TURN * (part - 0.25));
    pen.setLineDash(dash);
    this.stroke(colour, width);
    pen.setLineDash([]);
  }

  private extendTrails(bodies: Body[], tick: number) {
    const passed = tick - this.tick;
    if (passed === 0 && this.trails.length === bodies.length) return;
    this.tick = tick;
    this.trails = bodies.map(([x, y], i) => {
      const trail = this.trails[i] ?? [];
      const [lastX, lastY] = trail.at(-1) ?? [x, y];
      // A respawn, or a leap in time, leaves no trail.
      const joined = Math.hypot(x - lastX, y - lastY) <= 3 * passed && passed < 60;
      return [...(joined ? trail.slice(-TRAIL) : []), [x, y]];
    });
  }

  private line(from: Point, to: Point, colour: string, width: number) {
    this.path([from, to], colour, width);
  }

  private path(points: Point[], colour: string, width: number) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...point);
    this.stroke(colour, width);
  }

  private stroke(colour: string, width: number) {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }

  private shape([x, y, heading]: number[], outline: string, colour: string) {
    const pen = this.pen;
    pen.save();
    pen.translate(x, y);
    pen.rotate(heading);
    pen.fillStyle = colour;
    pen.fill(new Path2D(outline));
    pen.restore();
  }

  private glow(x: number, y: number, radius: number, colour: string, alpha: string) {
    const light = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    light.addColorStop(0, colour + alpha);
    light.addColorStop(1, `${colour}00`);
    this.pen.fillStyle = light;
    this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

function along([x, y]: Point, heading: number, far: number): Point {
  return [x + far * Math.cos(heading), y + far * Math.sin(heading)];
}
