/** Rings around single documents, and the preview of the one under the pointer. */

import { useEffect, useState } from "preact/hooks";
import { toneStyle } from "../colour/paint";
import type { Preview } from "../data/types";
import { Summary } from "../documents/Summary";
import { useWorkspace } from "../state/workspace";
import { type Camera, toScreen } from "./camera";

// Passing over a point should not fetch it.
const DWELL_MILLISECONDS = 50;
const CARD_WIDTH = 300;

interface Props {
  camera: Camera;
  row: number;
}

export function Ring({ camera, row, open = false }: Props & { open?: boolean }) {
  const { atlas, tones } = useWorkspace();
  const [x, y] = toScreen(camera.view.value, atlas.xy[2 * row], atlas.xy[2 * row + 1]);
  const style = { ...toneStyle(tones.get(atlas.cluster[row])), left: `${x}px`, top: `${y}px` };
  return <div class={open ? "ring open" : "ring"} style={style} />;
}

export function HoverCard({ camera, row }: Props) {
  const { atlas, source, query } = useWorkspace();
  const [preview, setPreview] = useState<Preview | null>(null);

  useEffect(() => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      source.preview(row, query.value, controller.signal).then(setPreview, () => setPreview(null));
    }, DWELL_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [row, query.value]);

  if (preview?.row !== row) return null;
  const view = camera.view.value;
  const [x, y] = toScreen(view, atlas.xy[2 * row], atlas.xy[2 * row + 1]);
  const left = Math.max(8, Math.min(x - CARD_WIDTH / 2, view.width - CARD_WIDTH - 8));
  const side =
    y > view.height / 2 ? { bottom: `${view.height - y + 16}px` } : { top: `${y + 16}px` };
  return (
    <div
      class="card"
      role="tooltip"
      style={{ ...side, left: `${left}px`, width: `${CARD_WIDTH}px` }}
    >
      <Summary preview={preview} />
    </div>
  );
}
