/** A camera that orbits the origin, and labels that keep out of each other's way. */

export type Place = [x: number, y: number, z: number];

export interface Orbit {
  /** Radians around the upright axis, and above the floor. */
  turn: number;
  tilt: number;
  zoom: number;
}

export const START: Orbit = { turn: 0.5, tilt: 0.38, zoom: 1 };

const DISTANCE = 5;

export const moved = ({ turn, tilt, zoom }: Orbit, right: number, down: number, nearer = 1) => ({
  turn: turn + right,
  tilt: Math.max(-1.4, Math.min(tilt + down, 1.4)),
  zoom: Math.max(0.5, Math.min(zoom * nearer, 6)),
});

/** Pixels on the screen, and the `scale` of a thing there: above 1 is nearer than the origin. */
export function project(
  [x, y, z]: Place,
  { turn, tilt, zoom }: Orbit,
  width: number,
  height: number,
) {
  const across = x * Math.cos(turn) + z * Math.sin(turn);
  const ahead = z * Math.cos(turn) - x * Math.sin(turn);
  const up = y * Math.cos(tilt) - ahead * Math.sin(tilt);
  const scale = DISTANCE / (DISTANCE - y * Math.sin(tilt) - ahead * Math.cos(tilt));
  const unit = zoom * scale * Math.min(width / 2.9, height / 2.9);
  return { x: width / 2 + across * unit, y: height * 0.43 - up * unit, scale };
}

/** Whether each label, centred on its point, is clear of all earlier ones that are. */
export function clear(labels: { x: number; y: number; width: number }[]): boolean[] {
  const shown: typeof labels = [];
  return labels.map(
    (label) =>
      shown.every(
        ({ x, y, width }) =>
          Math.abs(y - label.y) > 15 || Math.abs(x - label.x) > (width + label.width) / 2,
      ) && shown.push(label) > 0,
  );
}
