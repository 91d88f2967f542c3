/** The links between the selected documents, drawn where those lie on the map. */

import { useComputed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { paint } from "../../colour/paint";
import { dark } from "../../colour/theme";
import { request } from "../../data/api";
import { worldBounds } from "../../map/bounds";
import { formatNumber } from "../../shell/format";
import { Icon } from "../../shell/Icon";
import { Loaded, Notice } from "../../shell/Notice";
import { toParameters } from "../../state/address";
import { parameter } from "../../state/location";
import { useResource } from "../../state/resource";
import { useWorkspace, WorkspaceContext } from "../../state/workspace";
import { placed } from "../following/placed";
import { Stage } from "../following/Stage";
import { type Option, Setting, Toolbar } from "../following/Toolbar";
import type { View } from "../plugin";
import { type Graph, graphPainter, readGraph } from "./drawing";
import "./graph.css";

const edges = parameter("edges");
const smallest = parameter("components");

const EDGES: Option[] = [
  ["", "Links"],
  ["similar", "Similarity"],
  ["both", "Both"],
];
const SMALLEST: Option[] = [
  ["", "All"],
  ...[2, 5, 10, 50].map((size): Option => [`${size}`, `${size} or more`]),
];
const counted = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

function LinkGraph() {
  const { atlas, selection } = useWorkspace();
  const asked = useComputed(() => ({
    ...selection.value,
    edges: atlas.facts.linked ? edges.value : "",
    min_component: smallest.value,
  }));
  const graph = useResource(async (signal) =>
    readGraph(await (await request("graph", asked.value, { signal })).arrayBuffer()),
  );
  const shown = graph.value.value;
  return (
    <div class="following graph">
      <Toolbar>
        {Boolean(atlas.facts.linked) && <Setting label="Edges" of={edges} options={EDGES} />}
        <Setting label="Components" of={smallest} options={SMALLEST} />
        {shown && (
          <>
            <p>
              {counted(shown.rows.length, "node")},{" "}
              {counted(shown.sources.length, atlas.facts.linked ? "edge" : "similarity link")}
            </p>
            {["GraphML", "GEXF"].map((name) => (
              <a
                key={name}
                class="labelled"
                href={`api/graph/file?${toParameters({ ...asked.value, format: name.toLowerCase() })}`}
                download={`${atlas.name}.${name.toLowerCase()}`}
              >
                <Icon name="download" />
                {name}
              </a>
            ))}
          </>
        )}
      </Toolbar>
      <div class="ground" aria-busy={graph.loading.value}>
        <Loaded resource={graph} what="The graph">
          {(it) =>
            it.rows.length ? (
              <Drawing graph={it} />
            ) : (
              <Notice title="Nothing to draw">Select more, or show smaller components.</Notice>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}

function Drawing({ graph }: { graph: Graph }) {
  const workspace = useWorkspace();
  const { atlas, tones, pointedRow, reading } = workspace;
  const hovered = useSignal<number | null>(null);
  const focus = useComputed(
    () => hovered.value ?? pointedRow.value ?? reading.value.value?.preview.row ?? null,
  );
  const own = useMemo(() => placed(workspace, graph.rows, atlas.xy), [graph]);
  const world = useMemo(() => worldBounds(own.atlas), [own]);
  const painter = useMemo(() => {
    const colours = new Map(
      [...tones].map(([id, tone]) => [id, `rgb(${paint(tone, dark.value).join(" ")})`]),
    );
    const colourOf = (row: number) => colours.get(atlas.cluster[row]) ?? "gray";
    return graphPainter(graph, atlas.xy, colourOf, dark.value, focus);
  }, [graph, dark.value]);
  return (
    <WorkspaceContext value={own}>
      <Stage
        key={JSON.stringify(world)}
        label="Graph of the documents"
        world={world}
        {...painter}
        shows={(row) => graph.rows.includes(row)}
        onPoint={(row) => {
          hovered.value = row;
        }}
      />
    </WorkspaceContext>
  );
}

export const view: View = { name: "Graph", order: 40, Component: LinkGraph };
