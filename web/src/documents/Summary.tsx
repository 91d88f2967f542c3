/** A document in a few lines, for the list and for the map's preview. */

import { toneStyle } from "../colour/paint";
import type { Listed } from "../data/types";
import { formatDate, formatNumber } from "../shell/format";
import { useWorkspace } from "../state/workspace";
import { Marked } from "./Marked";
import "./summary.css";

export function Summary({ preview }: { preview: Listed }) {
  const { row, id, title, snippet, date, copies = 0 } = preview;
  const { atlas, tones } = useWorkspace();
  const cluster = atlas.cluster[row];
  return (
    <span class="summary">
      {title.length > 0 && (
        <span class="title" dir="auto">
          <Marked runs={title} />
        </span>
      )}
      {snippet.length > 0 && (
        <span class="snippet" dir="auto">
          <Marked runs={snippet} />
        </span>
      )}
      {title.length + snippet.length === 0 && <span class="snippet">Document {id}</span>}
      <span class="whereabouts" style={toneStyle(tones.get(cluster))}>
        <span class="dot" />
        <span class="clipped">{atlas.tree.trail(cluster).at(-1)?.name}</span>
        {copies > 0 && (
          <span class="copies">
            +{formatNumber(copies)} {copies > 1 ? "copies" : "copy"}
          </span>
        )}
        {date && <time dateTime={date}>{formatDate(date)}</time>}
      </span>
    </span>
  );
}
