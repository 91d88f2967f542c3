/** Cluster names over the map, as real text. They refine as it zooms. */

import { max, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { toneStyle } from "../colour/paint";
import type { Tree } from "../data/tree";
import { type Cluster, NO_TEXT } from "../data/types";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { type Bounds, clusterBounds, overlap } from "./bounds";
import type { Camera } from "./camera";
import { letter } from "./lettering";
import { levelAt, placeNames } from "./placement";

// With so few, each document counts, and a name must not hide the one at its spot.
const FEW_DOCUMENTS = 300;
// The corner that the map's buttons take, in pixels.
const CONTROLS = { width: 46, height: 142 };

export function Names({ camera }: { camera: Camera }) {
  const { atlas, tones, selectedCounts, cluster: chosen } = useWorkspace();
  const { tree } = atlas;
  const { x, y, k, zoom, width, height } = camera.view.value;
  const counts = selectedCounts.value;
  const compact = Math.min(width, height) < 480;
  const frame = useMemo(
    () => chosen.value && clusterBounds(atlas, chosen.value.id),
    [chosen.value],
  );
  // While a chosen cluster is in full view, the map names the same parts of it as the tree does.
  const framed =
    frame && k * (frame.right - frame.left) < width && k * (frame.bottom - frame.top) < height;
  const level = Math.min(
    levelAt(zoom, tree.levels),
    framed && chosen.value ? chosen.value.level + 1 : Infinity,
  );

  const names = useMemo(() => {
    const clusters = candidates(tree, level, chosen.value, zoom > 1.05);
    const largest = max(clusters, ({ size }) => size) ?? 1;
    const weight = (cluster: Cluster) => counts?.get(cluster.id) ?? 0;
    clusters.sort((a, b) => weight(b) - weight(a) || b.size - a.size);
    return new Map(
      clusters.map((cluster) => [
        cluster,
        { lines: letter(cluster, largest, compact), tone: toneStyle(tones.get(cluster.id)) },
      ]),
    );
  }, [level, compact, counts, chosen.value, zoom > 1.05, atlas.names.value]);

  const linesOf = (cluster: Cluster, short: boolean) =>
    names.get(cluster)?.lines.slice(0, short ? 1 : 2) ?? [];
  const placed = useMemo(
    () =>
      placeNames(
        [...names.keys()],
        k,
        atlas.rows.length <= FEW_DOCUMENTS,
        (cluster, short) => {
          const lines = linesOf(cluster, short);
          return {
            width: max(lines, (it) => it.width) ?? 0,
            height: sum(lines, (it) => it.height),
          };
        },
        firstFrame(camera),
        zoom > 1.05 ? undefined : underControls(firstFrame(camera)),
      ),
    [names, k, width, height],
  );
  const sight = { left: -x, top: -y, right: width - x, bottom: height - y };

  return (
    <div class="names">
      {placed
        .filter(({ box }) => overlap(box, sight))
        .map(({ cluster, short, box }) => (
          <button
            type="button"
            key={cluster.id}
            class={counts && !counts.get(cluster.id) ? "name muted" : "name"}
            // The tree offers the same clusters to the keyboard.
            tabIndex={-1}
            data-level={cluster.level}
            style={{
              ...names.get(cluster)?.tone,
              left: `${Math.round(x + (box.left + box.right) / 2)}px`,
              top: `${Math.round(y + (box.top + box.bottom) / 2)}px`,
            }}
            onClick={(event) => {
              event.stopPropagation();
              go({ cluster: cluster.id, doc: null });
            }}
          >
            {linesOf(cluster, short).map(({ text, font, width }) => (
              <span key={font} dir="auto" style={{ font, width: `${width}px` }}>
                {text}
              </span>
            ))}
          </button>
        ))}
    </div>
  );
}

/** What the first view takes in, in pixels from the map's origin at the present scale. */
function firstFrame({ view, world }: Camera): Bounds {
  const { k, zoom, width, height } = view.value;
  const [x, y] = [(k * (world.left + world.right)) / 2, (k * (world.top + world.bottom)) / 2];
  const [across, down] = [width, height].map((side) => (side * Math.max(zoom, 1)) / 2);
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

function underControls({ right, bottom }: Bounds): Bounds {
  return { left: right - CONTROLS.width, top: bottom - CONTROLS.height, right, bottom };
}

/** One level of the tree, except that a chosen cluster shows its parts once the map is close. */
function candidates(tree: Tree, level: number, chosen: Cluster | undefined, close: boolean) {
  const clusters = [...(tree.levels[level] ?? [])];
  const withoutText = tree.get(NO_TEXT);
  if (level && withoutText) clusters.push(withoutText);
  if (!chosen || !close || chosen.level < level) return clusters;
  const parts = tree.parts(chosen.id);
  const path = tree.path(chosen.id);
  return [...clusters.filter((it) => !path.includes(it)), ...(parts.length ? parts : [chosen])];
}
