/** Why the open document ranks where it does: each signal's share of its score. */

import { sum } from "d3-array";
import { formatNumber } from "../shell/format";
import { useWorkspace } from "../state/workspace";
import { position } from "./stepping";

const CAPTIONS: Record<string, string> = {
  bm25: "Uses the words",
  exact: "Has all, as few do",
  location: "They come early",
  distance: "They are close together",
  title: "They are in the title",
  meaning: "Near in meaning",
  neighbours: "Like other good hits",
  pagerank: "PageRank",
  inbound: "Links lead to it",
  anchor: "Those links use the words",
};

export function Shares() {
  const workspace = useWorkspace();
  const at = position(workspace);
  const signals = Object.entries(workspace.listing.value.value?.documents[at]?.signals ?? {});
  const score = sum(signals, ([, part]) => part);
  if (!score) return null;
  const shares = signals
    .map(([name, part]) => ({ name, percent: Math.round((100 * part) / score) }))
    .filter(({ percent }) => percent > 0)
    .sort((a, b) => b.percent - a.percent);
  return (
    <>
      <h3>Why it is number {formatNumber(at + 1)}</h3>
      <ul class="shares">
        {shares.map(({ name, percent }) => (
          <li key={name} title={name}>
            <span>{CAPTIONS[name] ?? name}</span>
            <span class="share" style={{ width: `${percent}%` }} />
            <span>{percent}%</span>
          </li>
        ))}
      </ul>
    </>
  );
}
