/** The selected documents, best first. More load as the list scrolls. */

import { useEffect, useRef } from "preact/hooks";
import type { Preview } from "../data/types";
import { formatDocuments } from "../shell/format";
import { Notice } from "../shell/Notice";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { Chips } from "./Chips";
import { Summary } from "./Summary";
import "./list.css";

export function DocumentList() {
  const { listing, openId, query } = useWorkspace();
  const page = listing.value.value;
  const list = useRef<HTMLDivElement>(null);
  const lastOpen = useRef<string | null>(null);

  // Closing the reader goes back to its document's entry.
  useEffect(() => {
    const at = page?.documents.findIndex(({ id }) => id === lastOpen.current) ?? -1;
    if (openId.value === null && document.activeElement === document.body) {
      list.current?.querySelectorAll<HTMLElement>(".entry")[at]?.focus();
    }
    lastOpen.current = openId.value;
  }, [openId.value]);

  return (
    <div ref={list} class="listing" inert={openId.value !== null} aria-busy={listing.loading.value}>
      <div class="panel-heading">
        <h2 aria-live="polite">{page ? formatDocuments(page.total) : "Documents"}</h2>
        {page && page.total > 1 && <span>{query.value ? "Best" : "Most typical"} first</span>}
      </div>
      <Chips />
      <Entries />
    </div>
  );
}

function Entries() {
  const { listing, matches, cluster } = useWorkspace();
  const page = listing.value.value;
  const error = listing.error.value ?? matches.error.value;
  const scroller = useRef<HTMLOListElement>(null);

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
        Other clusters have {formatDocuments(elsewhere)} for this search.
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
    <ol ref={scroller} class="entries" onScroll={fill}>
      {page.documents.map((preview) => (
        <Entry key={preview.id} preview={preview} />
      ))}
    </ol>
  );
}

function Entry({ preview }: { preview: Preview }) {
  const { pointedRow } = useWorkspace();
  const point = () => {
    pointedRow.value = preview.row;
  };
  const leave = () => {
    if (pointedRow.peek() === preview.row) pointedRow.value = null;
  };
  useEffect(() => leave, []);
  return (
    <li>
      <button
        type="button"
        class="entry"
        onClick={() => {
          leave();
          go({ doc: preview.id });
        }}
        onPointerEnter={point}
        onFocus={point}
        onPointerLeave={leave}
        onBlur={leave}
      >
        <Summary preview={preview} />
      </button>
    </li>
  );
}
