/** The classes: each labels the document, or the whole selection, and shows the model's guess. */

import { useState } from "preact/hooks";
import { paletteOf } from "../../colour/colouring";
import { dark } from "../../colour/theme";
import { NameDialog } from "../../shell/Dialog";
import { formatDocuments, formatNumber, formatShare } from "../../shell/format";
import { IconButton } from "../../shell/Icon";
import { useWorkspace } from "../../state/workspace";
import { change, type Desk, KEYS, store } from "./state";

export function Classes({ desk, label }: { desk: Desk; label(name: string): void }) {
  const { classes, probabilities, label: current } = desk.standing;
  const [renaming, setRenaming] = useState<string | null>(null);
  const keys = classes.map(({ name }) => ({ label: name }));
  const palette = paletteOf({ keys, shades: [] }, dark.value);
  return (
    <section aria-label="Classes">
      {classes.length < 2 && <p class="hint">Name two or more classes, then press their keys.</p>}
      <ol class="classes">
        {classes.map(({ name, labels, predicted }, at) => (
          <li key={name} style={{ "--tone": `rgb(${palette[at].join(" ")})` }}>
            <button
              type="button"
              aria-pressed={name === current}
              aria-keyshortcuts={KEYS[at]}
              disabled={!desk.document}
              title={`${name}: ${formatNumber(labels)} labelled, ${formatNumber(predicted)} with predictions`}
              style={{ "--share": probabilities?.[at] ?? 0 }}
              onClick={() => label(name)}
            >
              <kbd>{KEYS[at]?.toUpperCase()}</kbd>
              <span class="dot" />
              <span class="clipped" dir="auto">
                {name}
              </span>
              <small>{formatNumber(labels)}</small>
              <span class="share">
                {probabilities && probabilities[at] >= 0.05 && formatShare(probabilities[at])}
              </span>
            </button>
            <IconButton icon="pencil" label={`Change ${name}`} onClick={() => setRenaming(name)} />
          </li>
        ))}
      </ol>
      <NewClass />
      {desk.column && !classes.length && (
        <button
          type="button"
          class="link"
          onClick={() => change("POST", "labels/column", undefined, { column: desk.column })}
        >
          Start from the column “{desk.column}”
        </button>
      )}
      <WholeSelection desk={desk} />
      {renaming !== null && (
        <NameDialog
          title="Rename the class"
          action="Rename"
          initial={renaming}
          run={(name) => store("PUT", "labels/class", { old: renaming, new: name.trim() || null })}
          onClose={() => setRenaming(null)}
        >
          Another class’s name merges the two. An empty name removes the class and its labels.
        </NameDialog>
      )}
    </section>
  );
}

function NewClass() {
  async function add(form: HTMLFormElement) {
    const input = form.elements[0] as HTMLInputElement;
    const name = input.value;
    // The field is handed back at once, since the next name may follow before this one is stored.
    form.reset();
    if (!name.trim()) input.blur();
    else if (!(await change("POST", "labels", { name }))) input.value ||= name;
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add(event.currentTarget);
      }}
    >
      <input
        class="field"
        type="text"
        aria-label="New class"
        placeholder="New class"
        dir="auto"
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
      <button type="submit" class="labelled">
        Add
      </button>
    </form>
  );
}

function WholeSelection({ desk }: { desk: Desk }) {
  const { narrowed, selection } = useWorkspace();
  const { classes } = desk.standing;
  if (!narrowed.value || !desk.selected || !classes.length) return null;
  return (
    <form
      class="whole"
      onSubmit={(event) => {
        event.preventDefault();
        const name = new FormData(event.currentTarget).get("name");
        change("POST", "labels/selection", { name }, selection.value);
      }}
    >
      <select class="field" name="name" aria-label="Class for the selection">
        {classes.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button type="submit" class="labelled">
        Label the {formatDocuments(desk.selected)} selected
      </button>
    </form>
  );
}
