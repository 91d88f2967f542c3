/** Keeps a canvas showing the workspace, and redraws only when something has changed. */

import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { grey, paletteOf, type Shading } from "../colour/colouring";
import { paint, type Rgb } from "../colour/paint";
import { dark } from "../colour/theme";
import type { Workspace } from "../state/workspace";
import type { Bounds } from "./bounds";
import type { View } from "./camera";
import { createRenderer } from "./renderer";
import { survey, surveyCluster, tint } from "./terrain";

// Points a frame while the map moves. All are drawn once it rests.
const MOVING_BUDGET = { hardware: 1_000_000, software: 30_000 };
const REST_MILLISECONDS = 200;
const LAND: Rgb = [150, 150, 154];

/** Returns the function that stops it. */
export function startPainting(
  gl: WebGL2RenderingContext,
  { atlas, tones, selected, cluster }: Workspace,
  world: Bounds,
  view: ReadonlySignal<View>,
  shading: ReadonlySignal<Shading | null>,
): () => void {
  const renderer = createRenderer(gl, atlas.xy, atlas.rows);
  const ground = survey(atlas, atlas.rows, atlas.tree.children(null), world);
  const focus = computed(() => cluster.value && surveyCluster(atlas, cluster.value, world));
  // Under any other colouring the land is grey, and shows only density.
  const colours = computed(
    () =>
      new Map([...tones].map(([id, tone]) => [id, shading.value ? LAND : paint(tone, dark.value)])),
  );
  const budget = MOVING_BUDGET[isSoftware(gl) ? "software" : "hardware"];
  let frame = 0;
  let rest = 0;

  function cancel(): void {
    cancelAnimationFrame(frame);
    clearTimeout(rest);
  }

  function redraw(): void {
    clearTimeout(rest);
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      renderer.draw(view.peek(), budget);
      if (atlas.rows.length <= budget) return;
      rest = window.setTimeout(() => renderer.draw(view.peek()), REST_MILLISECONDS);
    });
  }

  const stops = [
    cancel,
    effect(() => {
      const colourOf = colours.value;
      const { shades } = shading.value ?? {};
      const palette = shading.value ? paletteOf(shading.value, dark.value) : [];
      const neutral = grey(dark.value);
      const byRow = new Uint8Array(4 * atlas.cluster.length);
      for (let row = 0; row < atlas.cluster.length; row++) {
        const colour = shades ? palette[shades[row]] : colourOf.get(atlas.cluster[row]);
        byRow.set(colour ?? neutral, 4 * row);
      }
      renderer.setColours(byRow);
      renderer.setTerrain("ground", ground.bounds, tint(ground, colourOf));
      redraw();
    }),
    effect(() => {
      const land = focus.value;
      renderer.setTerrain("focus", land?.bounds, land && tint(land, colours.value));
      redraw();
    }),
    effect(() => {
      renderer.setLit(selected.value);
      redraw();
    }),
    view.subscribe(redraw),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const details = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
