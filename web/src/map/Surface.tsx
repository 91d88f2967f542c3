/** The WebGL canvas, which starts again if the browser takes its context away and gives it back. */

import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Shading } from "../colour/colouring";
import { useWorkspace } from "../state/workspace";
import type { Bounds } from "./bounds";
import type { Camera } from "./camera";
import { startPainting } from "./painter";

interface Props {
  camera: Camera;
  world: Bounds;
  shading: ReadonlySignal<Shading | null>;
  onUnavailable(): void;
}

export function Surface({ camera, world, shading, onUnavailable }: Props) {
  const workspace = useWorkspace();
  const ref = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    const canvas = ref.current;
    // The picture is kept after it is shown, so that it can be saved.
    const gl = canvas?.getContext("webgl2", {
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    if (!canvas || !gl) return onUnavailable();
    let stop = startPainting(gl, workspace, world, camera.view, shading);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      stop();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      stop = startPainting(gl, workspace, world, camera.view, shading);
    });
    return () => stop();
  }, []);

  return <canvas ref={ref} />;
}
