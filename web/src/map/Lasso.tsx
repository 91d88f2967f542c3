/** Drawing a shape around documents, and the outline of the one that is in the selection. */

import { range } from "d3-array";
import { useState } from "preact/hooks";
import { lasso, setLasso } from "../state/selection";
import { type Camera, toMap, toScreen } from "./camera";

type Point = [number, number];

// Enough for any shape that a hand draws, and few enough for an address.
const MOST_CORNERS = 60;
const STEP_PIXELS = 4;

interface Props {
  camera: Camera;
  /** Whether a drag draws, in place of moving the map. */
  armed: boolean;
  onDone(): void;
}

export function Lasso({ camera, armed, onDone }: Props) {
  const [drawn, setDrawn] = useState<Point[] | null>(null);
  const view = camera.view.value;
  const corners = lasso.value;
  const outline =
    drawn ??
    range(0, corners.length - 1, 2).map((at) => toScreen(view, corners[at], corners[at + 1]));

  function extend({ offsetX, offsetY }: PointerEvent): void {
    setDrawn((points) => {
      const [x, y] = points?.at(-1) ?? [offsetX, offsetY];
      const far = Math.hypot(offsetX - x, offsetY - y) >= STEP_PIXELS;
      return points && far ? [...points, [offsetX, offsetY]] : points;
    });
  }

  function finish(): void {
    if (drawn && drawn.length >= 3) {
      const digits = Math.max(0, Math.ceil(Math.log10(view.k * 2)));
      const places = simplified(drawn).flatMap(([x, y]) => toMap(view, x, y));
      setLasso(places.map((place) => Number(place.toFixed(digits))));
      onDone();
    }
    setDrawn(null);
  }

  return (
    <svg
      class={armed || drawn ? "lasso armed" : "lasso"}
      aria-hidden="true"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrawn([[event.offsetX, event.offsetY]]);
      }}
      onPointerMove={extend}
      onPointerUp={finish}
      onPointerCancel={() => setDrawn(null)}
    >
      {outline.length > 1 && <path d={`M${outline.join("L")}Z`} />}
    </svg>
  );
}

/** Drops the corner that changes the area least, again and again (Visvalingam and Whyatt). */
function simplified(points: Point[]): Point[] {
  const kept = [...points];
  while (kept.length > MOST_CORNERS) {
    const areas = kept.map(([x, y], at) => {
      const [[x0, y0], [x1, y1]] = [kept[(at || kept.length) - 1], kept[(at + 1) % kept.length]];
      return Math.abs((x0 - x) * (y1 - y) - (x1 - x) * (y0 - y));
    });
    kept.splice(areas.indexOf(Math.min(...areas)), 1);
  }
  return kept;
}
