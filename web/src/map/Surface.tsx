/** The WebGL canvas, which starts again if the browser takes its context away and gives it back. */

import { useEffect, useRef } from "preact/hooks";
import { useWorkspace } from "../state/workspace";
import type { Bounds } from "./bounds";
import type { Camera } from "./camera";
import { startPainting } from "./painter";

interface Props {
  camera: Camera;
  world: Bounds;
  onUnavailable(): void;
}

export function Surface({ camera, world, onUnavailable }: Props) {
  const workspace = useWorkspace();
  const ref = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    const canvas = ref.current;
    const gl = canvas?.getContext("webgl2", { antialias: false, depth: false });
    if (!canvas || !gl) return onUnavailable();
    let stop = startPainting(gl, workspace, world, camera.view);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      stop();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      stop = startPainting(gl, workspace, world, camera.view);
    });
    return () => stop();
  }, []);

  return <canvas ref={ref} />;
}
