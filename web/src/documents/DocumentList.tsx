/** The selected documents, best first. More load as the list scrolls. */

import { range } from "d3-array";
import { useEffect, useRef } from "preact/hooks";
import { formatDocuments } from "../shell/format";
import { Notice } from "../shell/Notice";
import { go } from "../state/location";
import { clearSelection } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { STRETCH, Stretch } from "./Stretch";
import "./list.css";

export function DocumentList() {
  const { listing, openId, query } = useWorkspace();
  const page = listing.value.value;
  const list = useRef<HTMLDivElement>(null);
  const lastOpen = useRef<string | null>(null);

  // Closing the reader goes back to its document's entry.
  useEffect(() => {
    const entries = list.current?.querySelectorAll<HTMLElement>(".entry") ?? [];
    if (openId.value === null && document.activeElement === document.body) {
      [...entries].find(({ dataset }) => dataset.id === lastOpen.current)?.focus();
    }
    lastOpen.current = openId.value;
  }, [openId.value]);

  // A query of filters alone gives no scores.
  const signals = page?.documents[0]?.signals;
  const ranked = query.value && (!signals || Object.keys(signals).length > 0);
  return (
    <div ref={list} class="listing" inert={openId.value !== null} aria-busy={listing.loading.value}>
      <div class="panel-heading">
        <h2 aria-live="polite">{page ? formatDocuments(page.total) : "Documents"}</h2>
        {page && page.total > 1 && <span>{ranked ? "Best" : "Most typical"} first</span>}
      </div>
      {page?.suggestion && (
        <p class="suggestion">
          Did you mean{" "}
          <button type="button" class="link" onClick={() => go({ q: page.suggestion ?? "" })}>
            {page.suggestion}
          </button>
          ?
        </p>
      )}
      <Entries pinned={openId.value ?? lastOpen.current} />
    </div>
  );
}

function Entries({ pinned }: { pinned: string | null }) {
  const { listing, matches, counts, cluster, filters } = useWorkspace();
  const page = listing.value.value;
  const error = listing.error.value ?? matches.error.value ?? counts.error.value;
  const scroller = useRef<HTMLDivElement>(null);

  useEffect(() => {
    scroller.current?.scrollTo(0, 0);
  }, [page?.selection]);
  useEffect(fill, [page]);

  /** Keeps a screenful of entries ready below those in sight. */
  function fill(): void {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    if (scrollTop + 2 * clientHeight > scrollHeight) listing.more();
  }

  if (error) {
    const run = () => {
      listing.retry();
      matches.retry();
      counts.retry();
    };
    return (
      <Notice title="The documents did not load" action={{ label: "Try again", run }}>
        {error}
      </Notice>
    );
  }
  if (!page) return <Notice title="Finding documents" busy />;
  const elsewhere = matches.value.value?.length;
  if (!page.total && cluster.value && elsewhere) {
    const action = { label: "Search all clusters", run: () => go({ cluster: null }) };
    return (
      <Notice title="No match in this cluster" action={action}>
        Other clusters have {formatDocuments(elsewhere)} that match.
      </Notice>
    );
  }
  const { lasso, facets, parts, saved } = filters.value;
  if (!page.total && (lasso || facets || parts || saved)) {
    return (
      <Notice
        title="No document is in all of these"
        action={{ label: "Clear the selection", run: clearSelection }}
      >
        Remove one of the chips above to widen the selection.
      </Notice>
    );
  }
  if (!page.total) {
    return (
      <Notice title="No document matches">
        Check the spelling, or loosen the search: quotes ask for an exact phrase, + requires a word
        and - rules one out.
      </Notice>
    );
  }
  return (
    <div ref={scroller} class="entries" onScroll={fill}>
      {range(0, page.documents.length, STRETCH).map((start) => {
        const previews = page.documents.slice(start, start + STRETCH);
        return (
          <Stretch
            key={previews[0].id}
            previews={previews}
            pinned={previews.some(({ id }) => id === pinned)}
          />
        );
      })}
    </div>
  );
}
