/** The clusters with their sizes or, under a selection, with how many matches each holds. */

import { max } from "d3-array";
import { useEffect, useRef, useState } from "preact/hooks";
import { toneStyle } from "../colour/paint";
import { rename } from "../data/atlas";
import { splitName } from "../data/tree";
import { type Cluster, NO_TEXT } from "../data/types";
import { NameDialog } from "../shell/Dialog";
import { formatNumber } from "../shell/format";
import { Icon, IconButton } from "../shell/Icon";
import { moveFocus } from "../shell/keys";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import "./clusters.css";

export function ClusterTree() {
  const { atlas, matchCounts } = useWorkspace();
  return (
    <>
      <div class="panel-heading">
        <h2>Clusters</h2>
        <span>{matchCounts.value ? "Matches" : "Documents"}</span>
      </div>
      <div class="tree">
        <Branches clusters={atlas.tree.children(null)} />
      </div>
    </>
  );
}

function Branches({ clusters }: { clusters: Cluster[] }) {
  const counts = useWorkspace().matchCounts.value;
  const countOf = ({ id, size }: Cluster) => (counts ? (counts.get(id) ?? 0) : size);
  const most = max(clusters, countOf) || 1;
  const ordered = counts ? clusters.toSorted((a, b) => countOf(b) - countOf(a)) : clusters;
  return (
    <ul>
      {ordered.map((cluster) => (
        <Branch key={cluster.id} cluster={cluster} count={countOf(cluster)} most={most} />
      ))}
    </ul>
  );
}

function Branch({ cluster, count, most }: { cluster: Cluster; count: number; most: number }) {
  const { atlas, source, tones, cluster: chosen } = useWorkspace();
  const trail = atlas.tree.trail(chosen.value?.id ?? null);
  const onTrail = trail.includes(cluster);
  const current = trail.at(-1) === cluster;
  const parts = atlas.tree.parts(cluster.id);
  const [expanded, setExpanded] = useState(onTrail);
  const [renaming, setRenaming] = useState(false);
  const renamable = source.live && cluster.id !== NO_TEXT;
  const button = useRef<HTMLButtonElement>(null);
  const [first, others] = splitName(cluster.name);

  useEffect(() => setExpanded(onTrail), [onTrail]);
  useEffect(() => {
    if (current) button.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  function press(event: KeyboardEvent): void {
    const { key } = event;
    if (key === "F2" && renamable) setRenaming(true);
    if (!key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (key === "ArrowLeft" || key === "ArrowRight") setExpanded(key === "ArrowRight");
    else moveFocus(document.querySelectorAll(".cluster"), key === "ArrowDown" ? 1 : -1);
  }

  return (
    <li style={toneStyle(tones.get(cluster.id))}>
      <div class={count ? "branch" : "branch empty"}>
        {parts.length > 0 && (
          <button
            type="button"
            class="twist"
            tabIndex={-1}
            aria-label={`Parts of ${cluster.name}`}
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
          >
            <Icon name="right" />
          </button>
        )}
        <button
          ref={button}
          type="button"
          class="cluster"
          title={cluster.name}
          aria-current={current}
          onClick={() => go({ cluster: current ? null : cluster.id, doc: null })}
          onKeyDown={press}
        >
          <span class="dot" />
          <span class="cluster-name" dir="auto">
            <b>{first}</b>
            {others && `, ${others}`}
          </span>
          <span class="count">{formatNumber(count)}</span>
          <span class="bar" style={{ width: `${(100 * count) / most}%` }} />
        </button>
        {renamable && current && (
          <IconButton icon="pencil" label="Rename the cluster" onClick={() => setRenaming(true)} />
        )}
      </div>
      {renaming && (
        <NameDialog
          title="Rename the cluster"
          action="Rename"
          initial={cluster.name}
          run={(name) => rename(atlas, cluster.id, name)}
          onClose={() => setRenaming(false)}
        >
          Its words are {cluster.words.slice(0, 6).join(", ")}. Leave the name empty to go back to
          the automatic one.
        </NameDialog>
      )}
      {expanded && parts.length > 0 && <Branches clusters={parts} />}
    </li>
  );
}
