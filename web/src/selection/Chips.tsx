/** The parts of the selection, each of which can be taken away. */

import type { ComponentChildren } from "preact";
import { toneStyle } from "../colour/paint";
import { formatChoice } from "../facets/labels";
import { Icon } from "../shell/Icon";
import { address, go } from "../state/location";
import { choices, choose, parts, setLasso, setPart } from "../state/selection";
import { useWorkspace } from "../state/workspace";

export function Chips() {
  const { atlas, query, cluster, tones, listing } = useWorkspace();
  const { lasso, saved } = address.value;
  const chosen = cluster.value;
  // A half-typed word is searched as a prefix, and the chip shows that.
  const page = listing.value.value;
  const searched = page?.selection.q === query.value ? page.query : query.value;
  return (
    <>
      {saved && (
        <Chip what="saved selection" text={saved} remove={() => go({ saved: "" })}>
          <Icon name="bookmark" />
        </Chip>
      )}
      {query.value && (
        <Chip what="search" text={searched} remove={() => go({ q: "" })}>
          <Icon name="search" />
        </Chip>
      )}
      {chosen && (
        <Chip what="cluster" text={chosen.name} remove={() => go({ cluster: null })}>
          <span class="dot" style={toneStyle(tones.get(chosen.id))} />
        </Chip>
      )}
      {lasso && (
        <Chip what="lasso" text="Lasso" remove={() => setLasso([])}>
          <Icon name="lasso" />
        </Chip>
      )}
      {[...choices.value].map(([column, choice]) => (
        <Chip
          key={`facet ${column}`}
          what={`filter on ${column}`}
          text={formatChoice(
            atlas.facets.find((facet) => facet.column === column),
            choice,
          )}
          remove={() => choose(column, [])}
        >
          <span class="kind clipped">{column}</span>
        </Chip>
      ))}
      {[...parts.value].map(([kind, [, caption]]) => (
        <Chip key={kind} what={kind} text={String(caption)} remove={() => setPart(kind, null)}>
          <span class="kind clipped">{kind}</span>
        </Chip>
      ))}
    </>
  );
}

interface Props {
  what: string;
  text: string;
  remove(): void;
  children: ComponentChildren;
}

function Chip({ what, text, remove, children }: Props) {
  return (
    <button type="button" class="chip" title={`Remove the ${what}`} onClick={remove}>
      {children}
      <span class="clipped" dir="auto">
        {text}
      </span>
      <Icon name="close" />
    </button>
  );
}
