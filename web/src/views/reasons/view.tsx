/** "Why are these together?", of the selection or of two documents. */

import { getJson } from "../../data/api";
import { NO_TEXT, type Reading } from "../../data/types";
import { LabelledButton } from "../../shell/Icon";
import { Loaded, Notice } from "../../shell/Notice";
import { openView, parameter } from "../../state/location";
import { useResource } from "../../state/resource";
import { useWorkspace } from "../../state/workspace";
import type { View } from "../plugin";
import type { Explanation } from "./data";
import { Findings, Home } from "./Findings";
import "./reasons.css";

const [first, second] = [parameter("a"), parameter("b")];
const paired = () => Boolean(first.value && second.value);

function Reasons() {
  const { selection, narrowed } = useWorkspace();
  const found = useResource((abort) => {
    if (paired())
      return getJson<Explanation>("reasons", { a: first.value, b: second.value }, abort);
    return narrowed.value ? getJson<Explanation>("reasons", selection.value, abort) : null;
  });
  return (
    <div class="structure reasons" aria-busy={found.loading.value}>
      {first.value && (
        <div class="options">
          <LabelledButton
            icon="close"
            label="Stop comparing"
            onClick={() => openView("reasons", { a: "", b: "" })}
          />
          {!paired() && <span class="soft">Open another document to compare.</span>}
        </div>
      )}
      {paired() || narrowed.value ? (
        <Loaded resource={found} what="The reasons">
          {(it) =>
            it.reasons.documents > 1 ? (
              <Findings {...it} />
            ) : (
              <Notice title="Nothing to tie">Select two documents or more.</Notice>
            )
          }
        </Loaded>
      ) : (
        <Invitation />
      )}
    </div>
  );
}

function Invitation() {
  const { tree } = useWorkspace().atlas;
  return (
    <div class="sheet">
      <h2>Why are these together?</h2>
      <p class="verdict">
        Choose a cluster, or select documents in any other way. For two documents, open one and
        choose Compare.
      </p>
      <div class="homes">
        {tree
          .children(null)
          .map(({ id, name }) => id !== NO_TEXT && <Home key={id} {...{ id, name }} />)}
      </div>
    </div>
  );
}

/** The first press keeps a document, and a press on another explains the two. */
function Compare({ reading: { preview } }: { reading: Reading }) {
  const [kept, other] = [first.value === preview.id, first.value && first.value !== preview.id];
  return (
    <>
      <LabelledButton
        icon="plus"
        label={kept && !paired() ? "Now open another document" : "Compare"}
        aria-pressed={kept && !paired()}
        onClick={() =>
          openView(parameter("view").value, { a: kept && !paired() ? "" : preview.id, b: "" })
        }
      />
      {other && (
        <LabelledButton
          icon="question"
          label="Explain the pair"
          onClick={() => openView("reasons", { b: preview.id })}
        />
      )}
    </>
  );
}

export const view: View = { name: "Reasons", order: 12, Component: Reasons, ReaderAction: Compare };
