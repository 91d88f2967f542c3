/** The map: points and terrain, with names, rings and controls above them. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../shell/Icon";
import { Notice } from "../shell/Notice";
import { go } from "../state/location";
import { useResource } from "../state/resource";
import { useWorkspace } from "../state/workspace";
import { fullBounds, worldBounds } from "./bounds";
import { type Camera, createCamera } from "./camera";
import { follow } from "./following";
import { Lasso } from "./Lasso";
import { colourBy, colouringsOf, Legend } from "./Legend";
import { Names } from "./Names";
import { HoverCard, Ring } from "./Pointers";
import { createPicker } from "./picking";
import { Surface } from "./Surface";
import "./map.css";

const STEP = 60;
const KEYS: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.panBy(STEP, 0),
  ArrowRight: (camera) => camera.panBy(-STEP, 0),
  ArrowUp: (camera) => camera.panBy(0, STEP),
  ArrowDown: (camera) => camera.panBy(0, -STEP),
  "+": (camera) => camera.zoomBy(2),
  "=": (camera) => camera.zoomBy(2),
  "-": (camera) => camera.zoomBy(0.5),
  "0": (camera) => camera.home(),
};

export function MapView() {
  const workspace = useWorkspace();
  const { atlas, source, query, selected, reading, pointedRow } = workspace;
  const stage = useRef<HTMLDivElement>(null);
  const [camera, setCamera] = useState<Camera | null>(null);
  const [drawable, setDrawable] = useState(true);
  const [hovered, setHovered] = useState<number | null>(null);
  const [lassoing, setLassoing] = useState(false);
  const shifted = useShift();
  const shading = useResource(
    (abort) =>
      colouringsOf(workspace)
        .find(({ id }) => id === colourBy.value)
        ?.load(abort) ?? null,
  );
  const world = useMemo(() => worldBounds(atlas), []);
  const pickAny = useMemo(() => createPicker(atlas.xy, atlas.rows), []);
  const lit = selected.value;
  const pickLit = useMemo(() => (lit?.length ? createPicker(atlas.xy, lit) : null), [lit]);

  useEffect(() => {
    if (!stage.current) return;
    const created = createCamera(stage.current, world, fullBounds(atlas));
    const stops = [
      follow(created, workspace),
      created.view.subscribe(() => setHovered(null)),
      created.dispose,
    ];
    setCamera(created);
    return () => {
      for (const stop of stops) stop();
    };
  }, []);

  /** A lit document wins over a muted one that is nearer. */
  function rowAt({ target, offsetX, offsetY }: MouseEvent): number | null {
    if (!camera || !(target instanceof HTMLCanvasElement)) return null;
    const view = camera.view.peek();
    return pickLit?.(view, offsetX, offsetY) ?? pickAny(view, offsetX, offsetY);
  }

  function open(event: MouseEvent): void {
    const row = rowAt(event);
    if (row === null) return;
    // The list explains a failure when it, too, tries the server.
    source.preview(row, query.value).then(({ id }) => go({ doc: id }), workspace.listing.retry);
  }

  function press(event: KeyboardEvent): void {
    if (!camera || !KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](camera);
  }

  if (!drawable) {
    return (
      <div class="map">
        <Notice title="This browser cannot draw the map">
          The map needs WebGL 2. Turn on graphics acceleration, or try another browser. The
          clusters, search and reader work without it.
        </Notice>
      </div>
    );
  }

  const openRow = reading.value.value?.preview.row;
  const ringed = hovered ?? pointedRow.value;
  return (
    <div class={shading.value.value ? "map shaded" : "map"}>
      <div class="ground">
        <div
          ref={stage}
          class={hovered === null ? "stage" : "stage pointing"}
          role="application"
          aria-label="Map of the documents. Arrow keys pan; plus and minus zoom."
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes keys
          tabIndex={0}
          onPointerMove={(event) => setHovered(event.buttons ? null : rowAt(event))}
          onPointerLeave={() => setHovered(null)}
          onClick={open}
          onKeyDown={press}
        >
          {camera && (
            <>
              <Surface
                camera={camera}
                world={world}
                shading={shading.value}
                onUnavailable={() => setDrawable(false)}
              />
              <Lasso
                camera={camera}
                armed={lassoing || shifted}
                onDone={() => setLassoing(false)}
              />
              <Names camera={camera} />
              {openRow !== undefined && <Ring key={openRow} camera={camera} row={openRow} open />}
              {ringed !== null && <Ring camera={camera} row={ringed} />}
              {hovered !== null && <HoverCard camera={camera} row={hovered} />}
            </>
          )}
        </div>
        <div class="controls">
          <IconButton
            icon="lasso"
            label="Lasso (or hold Shift and drag)"
            aria-pressed={lassoing}
            onClick={() => setLassoing(!lassoing)}
          />
          <IconButton icon="plus" label="Zoom in" onClick={() => camera?.zoomBy(2)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => camera?.zoomBy(0.5)} />
          <IconButton icon="frame" label="Show the whole map" onClick={() => camera?.home()} />
        </div>
      </div>
      <Legend shading={shading} />
    </div>
  );
}

/** Whether the Shift key is down. */
function useShift(): boolean {
  const [down, setDown] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const note = (event: Event) => setDown((event as KeyboardEvent).shiftKey ?? false);
    for (const kind of ["keydown", "keyup", "pointermove", "blur"]) {
      addEventListener(kind, note, { signal: controller.signal });
    }
    return () => controller.abort();
  }, []);
  return down;
}
