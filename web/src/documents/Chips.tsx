/** The parts of the selection, each of which can be taken away. */

import { toneStyle } from "../colour/paint";
import { Icon } from "../shell/Icon";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";

export function Chips() {
  const { query, cluster, tones, listing } = useWorkspace();
  const chosen = cluster.value;
  if (!query.value && !chosen) return null;
  // A half-typed word is searched as a prefix, and the chip shows that.
  const page = listing.value.value;
  const searched = page?.selection.q === query.value ? page.query : query.value;
  return (
    <div class="chips">
      {query.value && (
        <button type="button" title="Remove the search" onClick={() => go({ q: "" })}>
          <Icon name="search" />
          <span class="clipped">{searched}</span>
          <Icon name="close" />
        </button>
      )}
      {chosen && (
        <button type="button" title="Remove the cluster" onClick={() => go({ cluster: null })}>
          <span class="dot" style={toneStyle(tones.get(chosen.id))} />
          <span class="clipped">{chosen.name}</span>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
