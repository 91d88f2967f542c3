/** The selection as a grid of tiles, with similar documents side by side. */

import { useMemo, useRef } from "preact/hooks";
import { grey } from "../../colour/colouring";
import { paint } from "../../colour/paint";
import { dark } from "../../colour/theme";
import { request } from "../../data/api";
import { formatNumber } from "../../shell/format";
import { Loaded, Notice } from "../../shell/Notice";
import { go, parameter } from "../../state/location";
import { useResource } from "../../state/resource";
import { useWorkspace, WorkspaceContext } from "../../state/workspace";
import { placed } from "../following/placed";
import { Stage } from "../following/Stage";
import { dateColumn, numberColumns, type Option, Setting, Toolbar } from "../following/Toolbar";
import type { View } from "../plugin";
import { Captions } from "./Captions";
import { nearHues, softened } from "./hues";
import { type Grid, linesOf, READABLE_PIXELS, tileAt, tilePainter } from "./tiles";
import "./mosaic.css";

const layout = parameter("tiles");
const emphasis = parameter("emphasis");
const shownAs = parameter("as");
const hues = parameter("hues");
const opens = parameter("opens");

const COLUMN = "column:";

function Mosaic() {
  const { atlas, selection } = useWorkspace();
  const ground = useRef<HTMLDivElement>(null);
  const emphases: Option[] = [
    ["", "Nothing"],
    ...(dateColumn(atlas) ? [["recency", "Recency"] as Option] : []),
    ...(atlas.facts.linked ? [["pagerank", "PageRank"] as Option] : []),
    ...numberColumns(atlas).map((name): Option => [COLUMN + name, name]),
  ];
  const grid = useResource(async (signal): Promise<Grid> => {
    const by = emphases.some(([value]) => value === emphasis.value) ? emphasis.value : "";
    const asked = {
      ...selection.value,
      layout: layout.value === "banded" ? "banded" : "",
      ...(by.startsWith(COLUMN) ? { popularity: by.slice(COLUMN.length) } : { emphasis: by }),
    };
    await new Promise(requestAnimationFrame); // The ground has no size until it is laid out.
    const { clientWidth = 1, clientHeight = 1 } = ground.current ?? {};
    const aspect = Math.min(Math.max(clientWidth / (clientHeight || 1), 0.4), 3).toFixed(1);
    const buffer = await (await request("mosaic", { ...asked, aspect }, { signal })).arrayBuffer();
    const count = (buffer.byteLength - 4) / 8;
    return {
      columns: new Uint32Array(buffer, 0, 1)[0],
      rows: new Uint32Array(buffer, 4, count),
      weights: new Float32Array(buffer, 4 + 4 * count),
    };
  });
  const count = grid.value.value?.rows.length;
  return (
    <div class="following mosaic">
      <Toolbar>
        <Setting
          label="Layout"
          of={layout}
          options={[
            ["", "From the map"],
            ["banded", "Banded"],
          ]}
        />
        <Setting
          label="Colours"
          of={hues}
          options={[
            ["", "Blending"],
            ["map", "As on the map"],
          ]}
        />
        <Setting label="Emphasise" of={emphasis} options={emphases} />
        {emphasis.value && (
          <Setting
            label="By"
            of={shownAs}
            options={[
              ["", "Size"],
              ["lightness", "Lightness"],
            ]}
          />
        )}
        {Boolean(atlas.facts.address) && (
          <Setting
            label="Open"
            of={opens}
            options={[
              ["", "Reader"],
              ["source", "Source page"],
            ]}
          />
        )}
        {count !== undefined && (
          <p>
            {formatNumber(count)} {count === 1 ? "tile" : "tiles"}
          </p>
        )}
      </Toolbar>
      <div class="ground" ref={ground} aria-busy={grid.loading.value}>
        <Loaded resource={grid} what="The mosaic">
          {(it) => (count ? <Tiles grid={it} /> : <Notice title="No document is selected" />)}
        </Loaded>
      </div>
    </div>
  );
}

function Tiles({ grid }: { grid: Grid }) {
  const workspace = useWorkspace();
  const { atlas, source, listing } = workspace;
  const tones = useMemo(() => (hues.value ? workspace.tones : nearHues(atlas.tree)), [hues.value]);
  const gridded = useMemo(() => {
    const xy = new Float32Array(atlas.xy.length).fill(Number.NaN);
    grid.rows.forEach((row, tile) => {
      xy[2 * row] = (tile % grid.columns) + 0.5;
      xy[2 * row + 1] = Math.floor(tile / grid.columns) + 0.5;
    });
    return { ...placed(workspace, grid.rows, xy), tones };
  }, [grid, tones]);
  const draw = useMemo(() => {
    // Names and headlines stand on the tiles, so these are paler than the map's points.
    const lift = dark.value ? -0.2 : 0.15;
    const colours = new Map(
      [...tones].map(([id, tone]) => [
        id,
        softened(paint({ ...tone, lift: tone.lift + lift }, dark.value)),
      ]),
    );
    const colourOf = (row: number) => colours.get(atlas.cluster[row]) ?? grey(dark.value);
    return tilePainter(grid, colourOf, !shownAs.value);
  }, [grid, tones, dark.value, shownAs.value]);

  /** A document without a web address opens in the reader after all. */
  async function visit(id: string): Promise<void> {
    const { cells } = await source.document(id, "");
    const address = cells.find(({ column }) => column === atlas.facts.address)?.value ?? "";
    if (/^https?:\/\//i.test(address)) open(address, "_blank", "noopener,noreferrer");
    else go({ doc: id });
  }

  return (
    <WorkspaceContext value={gridded}>
      <Stage
        key={`${grid.columns} ${grid.rows.length}`}
        label="Mosaic of the documents"
        world={{ left: 0, top: 0, right: grid.columns, bottom: linesOf(grid) }}
        draw={draw}
        rowAt={(view, x, y) => grid.rows[tileAt(grid, view, x, y) ?? -1] ?? null}
        shows={(row) => !Number.isNaN(gridded.atlas.xy[2 * row])}
        named={({ k }) => k < READABLE_PIXELS}
        onChoose={opens.value ? (id) => visit(id).catch(listing.retry) : undefined}
      >
        {(view) => <Captions grid={grid} view={view} />}
      </Stage>
    </WorkspaceContext>
  );
}

export const view: View = { name: "Mosaic", order: 10, Component: Mosaic };
