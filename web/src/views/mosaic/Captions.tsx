/** Headlines on the tiles, once they are large enough to read. */

import { useEffect, useState } from "preact/hooks";
import type { Preview } from "../../data/types";
import { Marked } from "../../documents/Marked";
import type { View } from "../../map/camera";
import { useWorkspace } from "../../state/workspace";
import { type Grid, READABLE_PIXELS, tilesInSight } from "./tiles";

// Tiles that a zoom only passes over should not be fetched.
const DWELL_MILLISECONDS = 120;

export function Captions({ grid, view }: { grid: Grid; view: View }) {
  const { x, y, k } = view;
  if (k < READABLE_PIXELS) return null;
  const size = Math.min(9 + k / 36, 16);
  const style = {
    "--side": `${k}px`,
    "--lines": Math.floor((k - 22) / (1.2 * size)),
    fontSize: `${size}px`,
  };
  return (
    <div class="captions" style={style}>
      {tilesInSight(grid, view).map((tile) => (
        <Caption
          key={grid.rows[tile]}
          row={grid.rows[tile]}
          left={x + k * (tile % grid.columns)}
          top={y + k * Math.floor(tile / grid.columns)}
        />
      ))}
    </div>
  );
}

function Caption({ row, left, top }: { row: number; left: number; top: number }) {
  const { source } = useWorkspace();
  const [preview, setPreview] = useState<Preview | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    const load = () => source.preview(row, "", controller.signal).then(setPreview, () => {});
    const timer = setTimeout(load, DWELL_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, []);
  if (!preview) return null;
  return (
    <p dir="auto" style={{ left: `${left}px`, top: `${top}px` }}>
      <b>
        <Marked runs={preview.title} />
      </b>{" "}
      <Marked runs={preview.snippet} />
    </p>
  );
}
