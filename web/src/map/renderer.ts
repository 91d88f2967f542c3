/** Draws the terrain and the points with WebGL 2. It knows rows and colours, not clusters. */

import * as twgl from "twgl.js";
import { type Bounds, longerSide } from "./bounds";
import type { View } from "./camera";
import pointsFragment from "./shaders/points.frag?raw";
import pointsVertex from "./shaders/points.vert?raw";
import terrainFragment from "./shaders/terrain.frag?raw";
import terrainVertex from "./shaders/terrain.vert?raw";
import { pointStyle } from "./sizes";
import { CELLS } from "./terrain";

export type Renderer = ReturnType<typeof createRenderer>;

/** The whole map's terrain, and above it that of the part in focus. */
type Layer = "ground" | "focus";

const GREY = [0.56, 0.56, 0.58];

/** `rows` gives the order of drawing. */
export function createRenderer(gl: WebGL2RenderingContext, xy: Float32Array, rows: Uint32Array) {
  const terrainProgram = twgl.createProgramInfo(gl, [terrainVertex, terrainFragment]);
  const pointsProgram = twgl.createProgramInfo(gl, [pointsVertex, pointsFragment]);
  const square = twgl.createBufferInfoFromArrays(gl, {
    corner: { numComponents: 2, data: [0, 0, 1, 0, 0, 1, 1, 1] },
  });
  const points = twgl.createBufferInfoFromArrays(gl, {
    position: { numComponents: 2, data: xy },
    colour: { numComponents: 4, data: new Uint8Array(4 * rows.length), normalize: true },
  });
  const squareArray = twgl.createVertexArrayInfo(gl, terrainProgram, square);
  const pointsArray = twgl.createVertexArrayInfo(gl, pointsProgram, points);
  const allRows = twgl.createBufferFromTypedArray(gl, rows, gl.ELEMENT_ARRAY_BUFFER);
  const litRows = gl.createBuffer();
  const blank = { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, src: [0, 0, 0, 0] };
  const textures = twgl.createTextures(gl, { ground: blank, focus: blank });
  const extents: Partial<Record<Layer, Bounds>> = {};
  let lit: number | null = null;
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  function activate(program: twgl.ProgramInfo, array: twgl.VertexArrayInfo, view: View): void {
    const { x, y, k, width, height } = view;
    gl.useProgram(program.program);
    gl.bindVertexArray(array.vertexArrayObject ?? null);
    twgl.setUniforms(program, {
      scale: [(2 * k) / width, (-2 * k) / height],
      shift: [(2 * x) / width - 1, 1 - (2 * y) / height],
    });
  }

  function drawTerrain(view: View, layer: Layer, muted: boolean): void {
    const bounds = extents[layer];
    if (!bounds) return;
    // It fades as it outgrows the screen, where it would only tint everything.
    const screens = (view.k * longerSide(bounds)) / Math.max(view.width, view.height);
    activate(terrainProgram, squareArray, view);
    twgl.setUniforms(terrainProgram, {
      terrain: textures[layer],
      bounds: [bounds.left, bounds.top, bounds.right, bounds.bottom],
      pixelRatio: devicePixelRatio,
      opacity: (muted ? 0.5 : 1) * Math.min(1, Math.max(0.3, (screens / 1.5) ** -0.3)),
      muting: [...GREY, muted ? 0.7 : 0],
    });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  function drawPoints(view: View, indices: WebGLBuffer, count: number, muted: boolean): void {
    const { diameter, opacity } = pointStyle(
      view,
      muted || lit === null ? count : rows.length,
      count,
    );
    twgl.setUniforms(pointsProgram, {
      diameter: diameter * devicePixelRatio * (muted ? 0.8 : 1),
      opacity: opacity * (muted ? 0.24 : 1),
      muting: [...GREY, muted ? 0.85 : 0],
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.drawElements(gl.POINTS, count, gl.UNSIGNED_INT, 0);
  }

  return {
    /** Four bytes a row. */
    setColours(byRow: Uint8Array): void {
      if (points.attribs) twgl.setAttribInfoBufferFromArray(gl, points.attribs.colour, byRow);
    },
    /** Four floats a cell. Without any, the layer is empty. */
    setTerrain(layer: Layer, bounds?: Bounds, texels?: Float32Array): void {
      extents[layer] = bounds;
      if (!texels) return;
      gl.bindTexture(gl.TEXTURE_2D, textures[layer]);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, CELLS, CELLS, 0, gl.RGBA, gl.FLOAT, texels);
    },
    /** Lights some rows and mutes the others. With null, none is muted. */
    setLit(selected: Uint32Array | null): void {
      lit = selected?.length ?? null;
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, litRows);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, selected ?? new Uint32Array(), gl.DYNAMIC_DRAW);
    },
    /** Draws at most `budget` points of each kind, lit and muted. */
    draw(view: View, budget = Infinity): void {
      twgl.resizeCanvasToDisplaySize(gl.canvas as HTMLCanvasElement, devicePixelRatio);
      gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      drawTerrain(view, "ground", lit !== null);
      drawTerrain(view, "focus", false);
      activate(pointsProgram, pointsArray, view);
      drawPoints(view, allRows, Math.min(rows.length, budget), lit !== null);
      if (lit) drawPoints(view, litRows, Math.min(lit, budget), false);
    },
  };
}
