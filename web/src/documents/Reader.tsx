/** The open document: its text with the matches marked, its clusters and all its columns. */

import { useEffect, useRef } from "preact/hooks";
import { toneStyle } from "../colour/paint";
import type { Reading } from "../data/types";
import { formatDate, formatNumber } from "../shell/format";
import { IconButton } from "../shell/Icon";
import { Notice } from "../shell/Notice";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { availableViews } from "../views/registry";
import { Marked } from "./Marked";
import { reflow } from "./reflow";
import { Shares } from "./Shares";
import { Similar } from "./Similar";
import { neighbour, position } from "./stepping";
import "./reader.css";

// Nothing else becomes a link, and so a `javascript:` address never does.
const WEB_ADDRESS = /^https?:\/\/\S+$/i;

export function Reader() {
  const workspace = useWorkspace();
  const { reading, listing } = workspace;
  const shown = reading.value.value;
  const at = position(workspace);
  const [previous, next] = [neighbour(workspace, -1), neighbour(workspace, 1)];

  return (
    <section class="reader" aria-label="Reader">
      <div class="toolbar">
        <IconButton icon="close" label="Close the document" onClick={() => go({ doc: null })} />
        <span>
          {at >= 0 && `${formatNumber(at + 1)} of ${formatNumber(listing.value.value?.total ?? 0)}`}
        </span>
        <IconButton
          icon="left"
          label="Previous document"
          disabled={!previous}
          onClick={() => previous?.()}
        />
        <IconButton icon="right" label="Next document" disabled={!next} onClick={() => next?.()} />
      </div>
      {reading.error.value ? (
        <Notice
          title="The document did not load"
          action={{ label: "Try again", run: reading.retry }}
        >
          {reading.error.value}
        </Notice>
      ) : shown ? (
        <Article key={shown.preview.id} reading={shown} />
      ) : (
        <Notice title="Opening" busy />
      )}
    </section>
  );
}

function Article({ reading }: { reading: Reading }) {
  const { preview, text, cells } = reading;
  const workspace = useWorkspace();
  const { atlas, tones, source } = workspace;
  const article = useRef<HTMLElement>(null);

  useEffect(() => {
    const element = article.current;
    if (!element) return;
    if (!document.activeElement?.closest(".toolbar, input")) element.focus();
    const mark = element.querySelector<HTMLElement>(".text mark");
    if (mark && mark.offsetTop > element.clientHeight - 40) {
      element.scrollTop = mark.offsetTop - element.clientHeight / 3;
    }
  }, []);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <article ref={article} tabIndex={0}>
      {preview.date && <time dateTime={preview.date}>{formatDate(preview.date)}</time>}
      {preview.title.length > 0 && (
        <h2 dir="auto">
          <Marked runs={preview.title} />
        </h2>
      )}
      {text.length ? (
        <p class="text" dir="auto">
          <Marked runs={reflow(text)} />
        </p>
      ) : (
        <p class="text absent">This document has no text.</p>
      )}
      <div class="actions">
        {availableViews(workspace).map(
          ({ id, ReaderAction }) => ReaderAction && <ReaderAction key={id} reading={reading} />,
        )}
      </div>
      <Shares />
      <h3>Clusters</h3>
      <ol class="trail">
        {atlas.tree.trail(atlas.cluster[preview.row]).map(({ id, name }) => (
          <li key={id} style={toneStyle(tones.get(id))}>
            <button type="button" onClick={() => go({ cluster: id, doc: null })}>
              <span class="dot" />
              <span class="clipped">{name}</span>
            </button>
          </li>
        ))}
      </ol>
      {cells.length > 0 && <h3>Columns</h3>}
      <dl>
        {cells.map(({ column, value }) => (
          <div key={column}>
            <dt>{column}</dt>
            <dd dir="auto">
              {WEB_ADDRESS.test(value) ? (
                <a href={value} target="_blank" rel="noreferrer">
                  {value}
                </a>
              ) : (
                value
              )}
            </dd>
          </div>
        ))}
      </dl>
      {source.live && <Similar id={preview.id} />}
    </article>
  );
}
