/** Pan, zoom and flight. A map position p is drawn at `view.x + view.k * p` CSS pixels. */

import { signal } from "@preact/signals";
import { select } from "d3-selection";
import "d3-transition";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { atLeast, type Bounds } from "./bounds";

export interface View {
  x: number;
  y: number;
  k: number;
  width: number;
  height: number;
  /** 1 when the whole map just fits. */
  zoom: number;
}

export type Camera = ReturnType<typeof createCamera>;

const MOST_ZOOM = 400;
const MOST_FLIGHT_ZOOM = 14;

/** `world` is the first view. The centre of any view stays within `limits`. */
export function createCamera(element: HTMLElement, world: Bounds, limits: Bounds) {
  const target = select(element);
  let width = element.clientWidth;
  let height = element.clientHeight;
  const view = signal(viewOf(framing(world)));
  // Not the element's own size, which changes before the camera hears of it.
  const behaviour = zoom<HTMLElement, unknown>()
    .extent(() => [
      [0, 0],
      [width, height],
    ])
    // The lasso takes the drags that start on it.
    .filter(
      (event) =>
        event.type === "wheel" ||
        !(event.button || event.ctrlKey || event.target.closest(".lasso")),
    )
    .clickDistance(4)
    .constrain(keepInSight)
    .on("zoom", ({ transform }) => {
      view.value = viewOf(transform);
    });

  function framing({ left, top, right, bottom }: Bounds, fill = 0.94): ZoomTransform {
    const k = fill * Math.min(width / (right - left), height / (bottom - top));
    return centred((left + right) / 2, (top + bottom) / 2, k);
  }

  function centred(x: number, y: number, k: number): ZoomTransform {
    return zoomIdentity.translate(width / 2 - k * x, height / 2 - k * y).scale(k);
  }

  function viewOf({ x, y, k }: ZoomTransform): View {
    return { x, y, k, width, height, zoom: k / framing(world).k };
  }

  function keepInSight(transform: ZoomTransform): ZoomTransform {
    const [x, y] = transform.invert([width / 2, height / 2]);
    const clamp = (value: number, low: number, high: number) =>
      Math.min(Math.max(value, low), high);
    const { left, top, right, bottom } = limits;
    return centred(clamp(x, left, right), clamp(y, top, bottom), transform.k);
  }

  function smoothly(duration: number) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return target.transition().duration(still ? 0 : duration);
  }

  /** Keeps the same centre and zoom at a new size. */
  function resize(): void {
    if (!element.clientWidth || !element.clientHeight) return;
    const before = view.peek();
    const [x, y] = toMap(before, width / 2, height / 2);
    width = element.clientWidth;
    height = element.clientHeight;
    const fit = framing(world).k;
    behaviour.scaleExtent([fit * 0.5, fit * MOST_ZOOM]);
    target.call(behaviour.transform, centred(x, y, fit * before.zoom));
  }

  target.call(behaviour);
  resize();
  const observer = new ResizeObserver(() => {
    if (element.clientWidth !== width || element.clientHeight !== height) resize();
  });
  observer.observe(element);

  return {
    view,
    world,
    home: () => smoothly(650).call(behaviour.transform, framing(world)),
    zoomBy: (factor: number) => smoothly(250).call(behaviour.scaleBy, factor),
    panBy(x: number, y: number): void {
      const { k } = view.peek();
      target.call(behaviour.translateBy, x / k, y / k);
    },
    flyTo(bounds: Bounds): void {
      const smallest = (world.right - world.left) / MOST_FLIGHT_ZOOM;
      const close = framing(atLeast(bounds, smallest), 0.68);
      const whole = framing(world);
      smoothly(750).call(behaviour.transform, close.k > whole.k ? close : whole);
    },
    /** Brings a position into sight, if it is not. */
    reveal(x: number, y: number): void {
      const [left, top] = toScreen(view.peek(), x, y);
      if (left > 16 && top > 16 && left < width - 16 && top < height - 16) return;
      smoothly(600).call(behaviour.translateTo, x, y);
    },
    dispose(): void {
      observer.disconnect();
      target.interrupt().on(".zoom", null);
    },
  };
}

export function toScreen(view: View, x: number, y: number): [number, number] {
  return [view.x + view.k * x, view.y + view.k * y];
}

export function toMap(view: View, x: number, y: number): [number, number] {
  return [(x - view.x) / view.k, (y - view.y) / view.k];
}
