/** What is selected, and what can be done with it. */

import { useState } from "preact/hooks";
import { formatDocuments, formatNumber } from "../shell/format";
import { LabelledButton } from "../shell/Icon";
import { clearSelection } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { Chips } from "./Chips";
import { Download } from "./Download";
import { about, toggleAbout } from "./Portrait";
import { SaveDialog } from "./Saved";
import "./selection.css";

export function SelectionBar() {
  const { atlas, source, narrowed, listing } = useWorkspace();
  const [dialog, setDialog] = useState<"save" | "download" | null>(null);
  const total = listing.value.value?.total;
  const everything = formatDocuments(atlas.rows.length);
  const close = () => setDialog(null);
  return (
    <section class="selection" aria-label="Selection">
      <div class="chips">
        {narrowed.value ? (
          <>
            <p class="tally">
              <b>{total === undefined ? "…" : formatNumber(total)}</b> of{" "}
              {formatNumber(atlas.rows.length)}
            </p>
            <Chips />
            <button type="button" class="link" onClick={clearSelection}>
              Clear all
            </button>
          </>
        ) : (
          <p class="clipped">
            <b>All {everything}.</b>{" "}
            <span class="hint">Search, pick a cluster or draw a lasso to narrow them.</span>
          </p>
        )}
      </div>
      {source.live && (
        <>
          <LabelledButton
            icon="question"
            label="What is this?"
            aria-pressed={about.value !== ""}
            onClick={toggleAbout}
          />
          <LabelledButton
            icon="bookmark"
            label="Save"
            disabled={!narrowed.value || !total}
            onClick={() => setDialog("save")}
          />
        </>
      )}
      <LabelledButton icon="download" label="Download" onClick={() => setDialog("download")} />
      {dialog === "save" && <SaveDialog onClose={close} />}
      {dialog === "download" && <Download onClose={close} />}
    </section>
  );
}
