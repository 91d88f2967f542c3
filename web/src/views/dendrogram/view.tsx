/** The selection as a dendrogram, with the reasons for the branch that is picked. */

import { useState } from "preact/hooks";
import { getJson } from "../../data/api";
import { formatDocuments, formatShare } from "../../shell/format";
import { Loaded, Notice } from "../../shell/Notice";
import { toParameters } from "../../state/address";
import { openView } from "../../state/location";
import { useResource } from "../../state/resource";
import { useWorkspace } from "../../state/workspace";
import type { View } from "../plugin";
import type { Explanation } from "../reasons/data";
import { verdict } from "../reasons/Findings";
import { choice, Menu, Word } from "../structure/Parts";
import { usePick } from "../structure/picks";
import { type Branch, folded } from "./lines";
import { Tree } from "./Tree";
import "./dendrogram.css";

const linkage = choice("linkage", "Linkage", [
  ["ward", "Ward"],
  ["average", "Average"],
  ["complete", "Complete"],
  ["single", "Single"],
]);
const distance = choice("distance", "Distance", [
  ["cosine", "Cosine"],
  ["pearson", "Pearson"],
]);
const options = () => ({ linkage: linkage.value, distance: distance.value });

function Dendrogram() {
  const { reading } = useWorkspace();
  const { asked, picked, pick, change } = usePick("branch", options);
  const tree = useResource((abort) =>
    getJson<{ branches: Branch[]; left_out: number }>("dendrogram", asked.value, abort),
  );
  const readLeaf = useResource((abort) => {
    const row = reading.value.value?.preview.row;
    if (row === undefined) return null;
    return getJson<number | null>("dendrogram/leaf", { ...asked.value, row }, abort);
  });
  const [search, setSearch] = useState({ text: "", step: 0 });
  const branches = tree.value.value?.branches ?? [];
  const wanted = folded(search.text.trim());
  const found = wanted ? branches.filter(({ name }) => folded(name).includes(wanted)) : [];
  const at = ((search.step % found.length) + found.length) % found.length;
  // While a tree loads, ids may belong to another than the one that shows.
  const known = (id: number | null) =>
    id !== null && !tree.loading.value && branches[id] ? id : null;
  const download = (kind: string) => `api/dendrogram.${kind}?${toParameters(asked.value)}`;

  return (
    <div class="structure dendrogram" aria-busy={tree.loading.value}>
      <div class="options">
        <input
          class="field"
          type="text"
          aria-label="Find in the tree"
          placeholder="Find in the tree"
          dir="auto"
          onInput={({ currentTarget }) => setSearch({ text: currentTarget.value, step: 0 })}
          onKeyDown={({ key, shiftKey }) =>
            key === "Enter" && setSearch({ ...search, step: search.step + (shiftKey ? -1 : 1) })
          }
        />
        <output class="soft">
          {wanted && (found.length ? `${at + 1} of ${found.length} ↵` : "No match")}
        </output>
        <Menu of={linkage} through={change} />
        <Menu of={distance} through={change} />
        <a class="link apart" href={download("svg")} download="dendrogram.svg">
          SVG
        </a>
        <a class="link" href={download("npy")} download="linkage.npy">
          Linkage matrix
        </a>
      </div>
      <Loaded resource={tree} what="The dendrogram">
        {() =>
          branches.length ? (
            <Tree
              branches={branches}
              picked={known(picked.value)}
              sought={known(found[at]?.id ?? readLeaf.value.value)}
              marked={new Set(found.map(({ id }) => id))}
              onPick={({ id, name }) => pick(id === picked.value ? null : id, name)}
            />
          ) : (
            <Notice title="No tree">No selected document has a word to go by.</Notice>
          )
        }
      </Loaded>
      {picked.value !== null ? (
        <Ties />
      ) : (
        <p class="foot soft">
          Choose a branch's name to see what holds it together.
          {Boolean(tree.value.value?.left_out) &&
            ` Left out: ${formatDocuments(tree.value.value?.left_out ?? 0)} with no known word.`}
        </p>
      )}
    </div>
  );
}

function Ties() {
  const { selection } = useWorkspace();
  const found = useResource((abort) => getJson<Explanation>("reasons", selection.value, abort));
  const reasons = found.value.value?.reasons;
  return (
    <section class="foot ties" aria-label="Why this branch" aria-busy={found.loading.value}>
      <div>
        <span>{found.error.value ?? (reasons && verdict(reasons))}</span>
        <button type="button" class="link" onClick={() => openView("reasons", { a: "", b: "" })}>
          All the reasons
        </button>
      </div>
      {reasons?.warning && <p class="warning">{reasons.warning}</p>}
      <div class="pills">
        {reasons?.words.slice(0, 7).map((word, at) => (
          <Word key={word} word={word}>
            <span class="soft">{formatShare(reasons.shares[at])}</span>
          </Word>
        ))}
      </div>
    </section>
  );
}

export const view: View = { name: "Dendrogram", order: 11, Component: Dendrogram };
