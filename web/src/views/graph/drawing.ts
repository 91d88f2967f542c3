/** Drawing a graph on the map's ground. */

import type { ReadonlySignal } from "@preact/signals";
import { signal } from "@preact/signals";
import { group, max, range } from "d3-array";
import { toScreen, type View } from "../../map/camera";

export interface Graph {
  /** By node. */
  rows: Uint32Array;
  ranks: Float32Array;
  /** By edge: the places of its nodes, and 1 for a link, 2 for similarity or 3 for both. */
  sources: Uint32Array;
  targets: Uint32Array;
  kinds: Uint32Array;
}

export function readGraph(buffer: ArrayBuffer): Graph {
  const words = new Uint32Array(buffer);
  const [nodes, edges] = words;
  const [sources, targets, kinds] = range(3).map((at) =>
    words.subarray(2 + nodes + at * edges, 2 + nodes + (at + 1) * edges),
  );
  const ranks = new Float32Array(buffer, 4 * (2 + nodes + 3 * edges));
  return { rows: words.subarray(2, 2 + nodes), ranks, sources, targets, kinds };
}

const SIMILAR = 2;
const REST_MILLISECONDS = 140;
// More edges than this in sight are a grey wash, so an even share of them stands for all.
const MOST_EDGES = 80_000;

/**
 * While the view moves it scales the last picture, and draws afresh once that rests. `focus` is a
 * row, whose own edges then stand out.
 */
export function graphPainter(
  { rows, ranks, sources, targets, kinds }: Graph,
  xy: Float32Array,
  colourOf: (row: number) => string,
  dark: boolean,
  focus: ReadonlySignal<number | null>,
) {
  const [ink, ground] = dark ? ["#f0eee8", "#0e1015"] : ["#1d2026", "#f8f6f1"];
  // However many links cross, they add up to no more than this.
  const thread = dark ? "#6b717d" : "#9c9a94";
  const greatest = max(ranks) ?? 1;
  const rising = range(rows.length).sort((a, b) => ranks[a] - ranks[b]);
  const at = (view: View, node: number) =>
    toScreen(view, xy[2 * rows[node]], xy[2 * rows[node] + 1]);
  // Area goes with PageRank. A typical node shrinks as there are more, and a hub has a limit.
  const unit = Math.min(150 / rows.length ** 0.45, 7) * Math.sqrt(rows.length) * 0.62;
  const scale = Math.min(unit, 17 / Math.sqrt(greatest));
  const radius = (view: View, node: number) =>
    Math.max(scale * Math.sqrt(ranks[node]) * view.zoom ** 0.4, rows.length > 3000 ? 0.7 : 2);
  const beyond = (view: View, [x, y]: number[]) =>
    +(x < -30) | (+(x > view.width + 30) << 1) | (+(y < -30) << 2) | (+(y > view.height + 30) << 3);

  function drawEdges(context: Context, view: View, edges: number[], colour?: string): void {
    const styleOf = (edge: number) =>
      colour ?? (kinds[edge] === SIMILAR ? colourOf(rows[sources[edge]]) : thread);
    for (const [style, own] of group(edges, styleOf)) {
      context.strokeStyle = style;
      const crowd = Math.min((style === thread ? 9 : 32) / Math.sqrt(edges.length), 0.55);
      context.globalAlpha = colour ? 0.5 : Math.max(crowd, 0.025);
      for (const edge of own) {
        context.beginPath();
        context.moveTo(...at(view, sources[edge]));
        context.lineTo(...at(view, targets[edge]));
        context.stroke();
      }
    }
    context.globalAlpha = 1;
  }

  function drawNodes(context: Context, view: View, nodes: number[]): void {
    context.strokeStyle = ground;
    for (const node of nodes) {
      const [centre, size] = [at(view, node), radius(view, node)];
      if (beyond(view, centre)) continue;
      context.fillStyle = colourOf(rows[node]);
      context.beginPath();
      context.arc(...centre, size, 0, 2 * Math.PI);
      if (size > 2.5) context.stroke();
      context.fill();
    }
  }

  function render(view: View) {
    const [width, height] = [view.width, view.height].map((it) =>
      Math.max(it * devicePixelRatio, 1),
    );
    const picture = new OffscreenCanvas(width, height);
    const context = picture.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    const sides = Uint8Array.from(rows, (_, node) => beyond(view, at(view, node)));
    const edges = range(sources.length).filter((it) => !(sides[sources[it]] && sides[targets[it]]));
    const stride = Math.ceil(edges.length / MOST_EDGES);
    context.lineWidth = 0.7;
    drawEdges(
      context,
      view,
      edges.filter((_, place) => place % stride === 0),
    );
    context.lineWidth = 1.5;
    drawNodes(context, view, rising);
    return { picture, view };
  }

  const rested = signal(0);
  let last: ReturnType<typeof render> | null = null;
  let timer = 0;

  function draw(context: CanvasRenderingContext2D, view: View): void {
    rested.value;
    last ??= render(view);
    clearTimeout(timer);
    if (last.view !== view) {
      timer = window.setTimeout(() => {
        last = null;
        rested.value++;
      }, REST_MILLISECONDS);
    }
    const node = focus.value === null ? -1 : rows.indexOf(focus.value);
    const by = view.k / last.view.k;
    const { x, y, width, height } = last.view;
    context.globalAlpha = node < 0 ? 1 : 0.35;
    context.drawImage(last.picture, view.x - by * x, view.y - by * y, by * width, by * height);
    if (node < 0) return;
    const own = range(sources.length).filter((it) => sources[it] === node || targets[it] === node);
    drawEdges(context, view, own, ink);
    drawNodes(context, view, [...own.map((it) => sources[it] + targets[it] - node), node]);
  }

  /** The node whose disc is nearest, within a few pixels. */
  function rowAt(view: View, left: number, top: number): number | null {
    let [best, nearest] = [-1, 6];
    for (const node of rising) {
      const [x, y] = at(view, node);
      if (Math.abs(x - left) > 200 || Math.abs(y - top) > 200) continue;
      const gap = Math.max(Math.hypot(x - left, y - top) - radius(view, node), 0);
      if (gap <= nearest) [best, nearest] = [node, gap];
    }
    return rows[best] ?? null;
  }

  return { draw, rowAt };
}

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
