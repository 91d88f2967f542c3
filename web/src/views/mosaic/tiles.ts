/** Drawing a grid of tiles, in which a cell is one unit wide. */

import type { Rgb } from "../../colour/paint";
import { toMap, type View } from "../../map/camera";

export interface Grid {
  columns: number;
  /** By tile, in reading order. Weights run from 0 to 1. */
  rows: Uint32Array;
  weights: Float32Array;
}

export const linesOf = ({ rows, columns }: Grid) => Math.ceil(rows.length / columns);

export function tileAt(grid: Grid, view: View, left: number, top: number): number | null {
  const [x, y] = toMap(view, left, top).map(Math.floor);
  const tile = y * grid.columns + x;
  return x >= 0 && x < grid.columns && y >= 0 && tile < grid.rows.length ? tile : null;
}

export function tilesInSight(grid: Grid, view: View): number[] {
  const [left, top] = toMap(view, 0, 0).map((it) => Math.max(Math.floor(it), 0));
  const [right, bottom] = toMap(view, view.width, view.height);
  const tiles = [];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < Math.min(right, grid.columns); x++) {
      if (y * grid.columns + x < grid.rows.length) tiles.push(y * grid.columns + x);
    }
  }
  return tiles;
}

// From this many pixels a tile, few enough are in sight to draw each.
const CLOSE = 12;
// From this many, a tile holds its headline.
export const READABLE_PIXELS = 72;
const MOST_PIXELS = 2400;
const FAINTEST = 0.18;

/**
 * From afar it scales one picture of the whole grid, so a frame costs the same for any number of
 * tiles. Weight shows as a tile's area if `sized`, and else as its strength against the ground.
 */
export function tilePainter(grid: Grid, colourOf: (row: number) => Rgb, sized: boolean) {
  const { columns, rows, weights } = grid;
  const lines = linesOf(grid);
  const fitting = Math.floor(MOST_PIXELS / Math.max(columns, lines));
  const scale = Math.max(1, Math.min(CLOSE, fitting));
  const sideOf = (tile: number) => (sized ? 0.22 + 0.78 * weights[tile] : 1);
  const strengthOf = (tile: number) =>
    sized ? 1 : FAINTEST + (1 - FAINTEST) * weights[tile] ** 1.5;

  const image = new ImageData(columns * scale, lines * scale);
  const pixels = new Uint32Array(image.data.buffer);
  const room = scale > 4 ? scale - 1 : scale;
  rows.forEach((row, tile) => {
    const exact = room * sideOf(tile);
    const side = Math.ceil(exact);
    const [r, g, b] = colourOf(row);
    const alpha = Math.round(255 * strengthOf(tile) * (exact / side) ** 2);
    const inset = (scale - side) >> 1;
    const corner =
      (Math.floor(tile / columns) * scale + inset) * image.width + (tile % columns) * scale + inset;
    for (let line = 0; line < side; line++) {
      const start = corner + line * image.width;
      pixels.fill(r | (g << 8) | (b << 16) | (alpha << 24), start, start + side);
    }
  });
  const picture = new OffscreenCanvas(image.width, image.height);
  picture.getContext("2d")?.putImageData(image, 0, 0);

  return (context: CanvasRenderingContext2D, view: View) => {
    const { x, y, k } = view;
    if (k < CLOSE) {
      context.imageSmoothingQuality = "medium";
      context.drawImage(picture, x, y, k * columns, k * lines);
      return;
    }
    const whole = k - Math.min(k / CLOSE, 4);
    function fill(tile: number, share: number, strength: number): void {
      const side = whole * share;
      const left = x + k * ((tile % columns) + 0.5) - side / 2;
      const top = y + k * (Math.floor(tile / columns) + 0.5) - side / 2;
      context.fillStyle = `rgb(${colourOf(rows[tile]).join(" ")} / ${strength})`;
      context.beginPath();
      context.roundRect(left, top, side, side, k < 24 ? 0 : Math.min(side / 10, 6));
      context.fill();
    }
    for (const tile of tilesInSight(grid, view)) {
      // A small tile stands on a faint whole one, and gives way to a headline.
      const small = sideOf(tile) < 1;
      if (small) fill(tile, 1, FAINTEST);
      fill(tile, sideOf(tile), small && k >= READABLE_PIXELS ? 0.45 : strengthOf(tile));
    }
  };
}
