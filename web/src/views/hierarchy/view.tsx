/** The prototype hierarchy: enter a cluster to see its members, down to the documents. */

import { getJson } from "../../data/api";
import { formatDocuments, formatNumber } from "../../shell/format";
import { Icon } from "../../shell/Icon";
import { Loaded, Notice } from "../../shell/Notice";
import { go } from "../../state/location";
import { useResource } from "../../state/resource";
import type { View } from "../plugin";
import { choice, Menu } from "../structure/Parts";
import { usePick } from "../structure/picks";
import { Limits, limits } from "./Limits";
import { type Body, Space } from "./Space";
import "./hierarchy.css";

interface Inside {
  trail: [id: number, name: string][];
  bodies: Body[];
  documents: number;
  levels: { level: number; prototypes: number; mif: number; maf: number; mcs: number }[];
}

const norm = choice("norm", "Distance", [
  ["l1", "L1"],
  ["lsup", "Lsup"],
]);
const placement = choice("placement", "Placement", [
  ["neighbours", "Neighbours near"],
  ["classes", "Classes of every third byte"],
]);
const options = () => ({ norm: norm.value, ...limits() });

function Hierarchy() {
  const { asked, picked, pick, change } = usePick("prototype", options, { fixed: true });
  const inside = useResource((abort) =>
    getJson<Inside>(
      "hierarchy",
      { ...asked.value, id: picked.value, placement: placement.value },
      abort,
    ),
  );
  const lowest = inside.value.value?.levels[0];
  const enter = ({ id, name, document }: Body) =>
    id === null ? go({ doc: document }) : pick(id, name);
  return (
    <div class="structure hierarchy" aria-busy={inside.loading.value}>
      <div class="options">
        <Menu of={norm} through={change} />
        <Menu of={placement} />
        <Limits derived={{ ...lowest, budget: lowest?.prototypes }} through={change} />
      </div>
      <Loaded resource={inside} what="The hierarchy">
        {(it) => (
          <>
            <nav class="crumbs" aria-label="Breadcrumbs">
              {[[null, "All"] as const, ...it.trail].map(([id, name], at) => [
                at > 0 && <Icon key={`to ${id}`} name="right" />,
                <button
                  type="button"
                  key={id}
                  class="clipped"
                  aria-current={at === it.trail.length}
                  onClick={() => pick(id, name)}
                >
                  <bdi>{name}</bdi>
                </button>,
              ])}
            </nav>
            <p class="soft census">{census(it)}</p>
            {it.bodies.length ? (
              <Space bodies={it.bodies} onEnter={enter} />
            ) : (
              <Notice title="Nothing here">No selected document is in this cluster.</Notice>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

function census({ trail, bodies, documents, levels }: Inside): string {
  const shown = levels[levels.length - 1 - trail.length];
  const all = formatDocuments(documents);
  if (!shown) {
    const some = bodies.length < documents ? `${bodies.length} of ` : "";
    return `${some}${all}, each with its most used word`;
  }
  const [mif, maf] = [shown.mif, shown.maf].map(formatNumber);
  const clusters = `${formatNumber(bodies.length)} ${bodies.length === 1 ? "cluster" : "clusters"}`;
  return `${all} in ${clusters} of level ${shown.level} · fields from ${mif} to ${maf}`;
}

export const view: View = { name: "Hierarchy", order: 13, Component: Hierarchy };
