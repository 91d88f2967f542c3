/** A canvas of documents that pans and zooms, with the map's names, rings and preview over it. */

import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Bounds } from "../../map/bounds";
import { type Camera, createCamera, type View } from "../../map/camera";
import { Names } from "../../map/Names";
import { HoverCard, Ring } from "../../map/Pointers";
import { IconButton } from "../../shell/Icon";
import { go } from "../../state/location";
import { useWorkspace } from "../../state/workspace";

interface Props {
  label: string;
  /** The first view. A stage keeps it for life, so give the stage a key that changes with it. */
  world: Bounds;
  /** In CSS pixels. It runs again when a signal that it read changes. */
  draw(context: CanvasRenderingContext2D, view: View): void;
  rowAt(view: View, x: number, y: number): number | null;
  shows(row: number): boolean;
  /** Whether the clusters' names belong on it. */
  named?(view: View): boolean;
  /** In place of opening the reader. */
  onChoose?(id: string): void;
  onPoint?(row: number | null): void;
  children?(view: View): ComponentChildren;
}

const STEP = 60;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [STEP, 0],
  ArrowRight: [-STEP, 0],
  ArrowUp: [0, STEP],
  ArrowDown: [0, -STEP],
};
const ZOOMS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };

export function Stage({ label, world, draw, rowAt, shows, named, ...props }: Props) {
  const { source, reading, pointedRow, listing } = useWorkspace();
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [camera, setCamera] = useState<Camera | null>(null);
  const [hovered, setHovered] = useState<number | null>(null);

  useEffect(() => {
    if (!stage.current) return;
    const created = createCamera(stage.current, world, world);
    const stop = created.view.subscribe(() => setHovered(null));
    setCamera(created);
    return () => {
      stop();
      created.dispose();
    };
  }, []);
  useEffect(() => props.onPoint?.(hovered), [hovered]);
  useEffect(
    () =>
      effect(() => {
        const context = canvas.current?.getContext("2d");
        if (!camera || !context) return;
        const view = camera.view.value;
        context.canvas.width = view.width * devicePixelRatio;
        context.canvas.height = view.height * devicePixelRatio;
        context.scale(devicePixelRatio, devicePixelRatio);
        draw(context, view);
      }),
    [camera, draw],
  );

  const under = ({ target, offsetX, offsetY }: MouseEvent) =>
    camera && target === canvas.current ? rowAt(camera.view.peek(), offsetX, offsetY) : null;

  function choose(event: MouseEvent): void {
    const row = under(event);
    const open = props.onChoose ?? ((id) => go({ doc: id }));
    if (row !== null) source.preview(row, "").then(({ id }) => open(id), listing.retry);
  }

  function press(event: KeyboardEvent): void {
    const { key } = event;
    if (!camera || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in PANS) camera.panBy(...PANS[key]);
    else if (key in ZOOMS) camera.zoomBy(ZOOMS[key]);
    else if (key === "0") camera.home();
    else return;
    event.preventDefault();
  }

  const open = reading.value.value?.preview.row;
  const ringed = hovered ?? pointedRow.value;
  return (
    <>
      <div
        ref={stage}
        class={hovered === null ? "stage" : "stage pointing"}
        role="application"
        aria-label={`${label}. Arrow keys pan; plus and minus zoom.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
        tabIndex={0}
        onPointerMove={(event) => setHovered(event.buttons ? null : under(event))}
        onPointerLeave={() => setHovered(null)}
        onClick={choose}
        onKeyDown={press}
      >
        <canvas ref={canvas} />
        {camera && (
          <>
            {props.children?.(camera.view.value)}
            {(named?.(camera.view.value) ?? true) && <Names camera={camera} />}
            {open !== undefined && shows(open) && (
              <Ring key={open} camera={camera} row={open} open />
            )}
            {ringed !== null && shows(ringed) && <Ring camera={camera} row={ringed} />}
            {hovered !== null && <HoverCard camera={camera} row={hovered} />}
          </>
        )}
      </div>
      <div class="controls">
        <IconButton icon="plus" label="Zoom in" onClick={() => camera?.zoomBy(2)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => camera?.zoomBy(0.5)} />
        <IconButton icon="frame" label="Show it all" onClick={() => camera?.home()} />
      </div>
    </>
  );
}
