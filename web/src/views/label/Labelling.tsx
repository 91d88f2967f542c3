/** One document at a time, labelled with one key, beside what the model makes of the labels. */

import { useEffect } from "preact/hooks";
import { getJson } from "../../data/api";
import type { Reading } from "../../data/types";
import { Marked } from "../../documents/Marked";
import { reflow } from "../../documents/reflow";
import { formatNumber, formatShare } from "../../shell/format";
import { Loaded, Notice } from "../../shell/Notice";
import { go, openView } from "../../state/location";
import { useResource } from "../../state/resource";
import { useWorkspace } from "../../state/workspace";
import { Classes } from "./Classes";
import { Doubts } from "./Doubts";
import {
  change,
  type Desk,
  hasLabels,
  KEYS,
  problem,
  revision,
  saving,
  skip,
  skipped,
} from "./state";
import "./label.css";

export function Labelling() {
  const { selection, openId } = useWorkspace();
  const desk = useResource((abort) => {
    revision.value;
    const asked = { ...selection.value, id: openId.value, skipped: skipped.value.join() };
    return getJson<Desk>("labelling", asked, abort);
  });

  // Nothing acts while the next document is on its way, or it would act on the wrong one.
  const ready = () => (saving.peek() || desk.loading.peek() ? null : desk.value.peek());
  const actions = {
    async label(name: string | null) {
      const id = ready()?.document?.preview.id;
      if (id !== undefined && (await change("POST", "labels", { name, ids: [id] })))
        go({ doc: null });
    },
    skip() {
      const row = ready()?.document?.preview.row;
      if (row === undefined) return;
      skip(row);
      go({ doc: null });
    },
    undo() {
      const step = ready()?.standing.step;
      if (step) change("DELETE", `labels/steps/${step}`);
    },
  };

  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const typing = event.target instanceof Element && event.target.matches("input, select");
      if (typing || event.repeat || event.altKey || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      const chosen = desk.value.peek()?.standing.classes[KEYS.indexOf(key)];
      if (event.ctrlKey || event.metaKey) {
        if (key !== "z" || event.shiftKey) return;
        actions.undo();
      } else if (key === "u") actions.undo();
      else if (key === "s") actions.skip();
      else if (chosen) actions.label(chosen.name);
      else return;
      event.preventDefault();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  return (
    <Loaded resource={desk} what="The labels">
      {(it) => (
        <div class="labelling" aria-busy={saving.value || desk.loading.value}>
          <Progress desk={it} undo={actions.undo} />
          {problem.value && <p role="alert">{problem.value}</p>}
          <div class="desk">
            <section class="sheet" aria-label="Document to label">
              {it.document ? (
                <Sheet key={it.document.preview.row} reading={it.document} />
              ) : (
                <Done />
              )}
              {it.document && (
                <footer>
                  <span class="clipped">Id {it.document.preview.id}</span>
                  {it.standing.label !== null && (
                    <button type="button" class="labelled" onClick={() => actions.label(null)}>
                      Take the label off
                    </button>
                  )}
                  <button type="button" class="labelled" onClick={actions.skip}>
                    Skip <kbd>S</kbd>
                  </button>
                </footer>
              )}
            </section>
            <div class="side">
              <Classes desk={it} label={actions.label} />
              <Doubts desk={it} />
            </div>
          </div>
        </div>
      )}
    </Loaded>
  );
}

function Progress({ desk, undo }: { desk: Desk; undo(): void }) {
  const { classes, accuracy, caption, probabilities } = desk.standing;
  const labels = classes.reduce((sum, each) => sum + each.labels, 0);
  useEffect(() => {
    hasLabels.value = labels > 0;
  }, [labels]);
  return (
    <header>
      <p>
        <strong>{formatNumber(labels)}</strong> {labels === 1 ? "label" : "labels"}
      </p>
      {accuracy !== null && (
        <p title="By cross-validation on your labels. Hard documents are offered first, so the rest are usually easier.">
          <strong>{formatShare(accuracy)}</strong> estimated accuracy
        </p>
      )}
      <span class="clipped" role="status" dir="auto">
        {caption}
      </span>
      <button type="button" class="labelled" disabled={!caption} onClick={undo}>
        Undo <kbd>U</kbd>
      </button>
      <button
        type="button"
        class="labelled"
        disabled={!labels && !probabilities}
        onClick={() => openView("map", { colour: "prediction" })}
      >
        Show on the map
      </button>
    </header>
  );
}

function Sheet({ reading: { preview, text } }: { reading: Reading }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <article tabIndex={0} data-id={preview.id}>
      {preview.title.length > 0 && (
        <h2 dir="auto">
          <Marked runs={preview.title} />
        </h2>
      )}
      <p dir="auto">
        <Marked runs={reflow(text)} />
      </p>
    </article>
  );
}

function Done() {
  const run = () => {
    skipped.value = [];
  };
  const action = skipped.value.length ? { label: "Offer the skipped ones", run } : undefined;
  return (
    <Notice title="Nothing left to label here" action={action}>
      Open a document from a list to change its label.
    </Notice>
  );
}
