// Beginners double-tap everything. By the second tap, another button may be under the finger.

const MILLISECONDS = 450;
const PIXELS = 30;

export function ignoreSecondTaps(): void {
  let first = { time: 0, x: 0, y: 0 };

  function ignore(event: Event): void {
    if (!(event.target as Element).closest("a, button")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Safari counts the clicks of a mouse, but not of a finger.
  function touched(event: TouchEvent): void {
    const { screenX: x, screenY: y } = event.changedTouches[0];
    const near = Math.hypot(x - first.x, y - first.y) < PIXELS;
    if (near && Date.now() - first.time < MILLISECONDS) ignore(event);
    else first = { time: Date.now(), x, y };
  }

  addEventListener("touchend", touched, true);
  addEventListener("click", (event) => event.detail > 1 && ignore(event), true);
}
