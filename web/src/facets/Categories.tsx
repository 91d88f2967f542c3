/** A column's values, counted under the selection. A document may have any of those ticked. */

import { range } from "d3-array";
import { useState } from "preact/hooks";
import type { Facet } from "../data/types";
import { formatNumber } from "../shell/format";
import { choices, toggleValue } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { formatValue } from "./labels";

const FEW = 5;
const MANY = 50;

export function Categories({ facet }: { facet: Facet }) {
  const { column, values } = facet;
  const counts = useWorkspace().countsOf(facet);
  const [expanded, setExpanded] = useState(false);
  const [sought, setSought] = useState("");
  const chosen = choices.value.get(column) ?? [];
  const ticked = (at: number) => chosen.includes(values[at]);

  // Having no value comes last, however common it is.
  const ranked = range(values.length)
    .filter((at) => counts[at] || ticked(at) || values.length <= FEW + 1)
    .sort((a, b) => Number(!values[a]) - Number(!values[b]) || counts[b] - counts[a]);
  const found = ranked.filter((at) => values[at].toLowerCase().includes(sought.toLowerCase()));
  const limit = expanded ? MANY : ranked.length > FEW + 1 ? FEW : FEW + 1;
  const shown = found.filter((at, place) => place < limit || ticked(at));
  const most = counts[ranked[0]] || 1;

  return (
    <section class="categories">
      <div class="panel-heading">
        <h2 class="clipped">{column}</h2>
        {(expanded || ranked.length > limit) && (
          <button
            type="button"
            class="link"
            aria-expanded={expanded}
            onClick={() => {
              setExpanded(!expanded);
              setSought("");
            }}
          >
            {expanded ? "Fewer" : `${formatNumber(ranked.length - shown.length)} more`}
          </button>
        )}
      </div>
      {expanded && (
        <input
          class="field"
          type="text"
          aria-label={`Find a value of ${column}`}
          placeholder={`Find among ${formatNumber(ranked.length)} values`}
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
      )}
      <ul>
        {shown.map((at) => (
          <li key={at}>
            <label
              title={values[at]}
              style={{ "--share": `${Math.min(100, (100 * counts[at]) / most)}%` }}
            >
              <input
                type="checkbox"
                checked={ticked(at)}
                onChange={() => toggleValue(column, values[at])}
              />
              <span class={values[at] ? "clipped" : "clipped absent"} dir="auto">
                {formatValue(values[at])}
              </span>
              <span class="count">{formatNumber(counts[at])}</span>
            </label>
          </li>
        ))}
      </ul>
      {shown.length === 0 && <p>No value here.</p>}
    </section>
  );
}
