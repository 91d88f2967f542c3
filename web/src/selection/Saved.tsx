/** Saving the selection, and going back to one that was saved. */

import { useState } from "preact/hooks";
import { sendJson } from "../data/api";
import type { Saved } from "../data/types";
import { Dialog, NameDialog, useAttempt } from "../shell/Dialog";
import { formatDocuments, formatNumber } from "../shell/format";
import { IconButton } from "../shell/Icon";
import { address, go } from "../state/location";
import { useWorkspace } from "../state/workspace";

export function SaveDialog({ onClose }: { onClose(): void }) {
  const { selection, saved, listing } = useWorkspace();
  async function save(name: string): Promise<void> {
    saved.value.value = await sendJson<Saved[]>("POST", "selections", { name }, selection.value);
  }
  return (
    <NameDialog title="Save the selection" action="Save" run={save} onClose={onClose}>
      Keeps {formatDocuments(listing.value.value?.total ?? 0)} under a name, here and for{" "}
      <code>--selection</code> on the command line.
    </NameDialog>
  );
}

export function SavedList() {
  const list = useWorkspace().saved.value.value;
  const [doomed, setDoomed] = useState<string | null>(null);
  const current = address.value.saved;
  if (!list?.length) return null;
  return (
    <section class="categories saved">
      <div class="panel-heading">
        <h2>Saved selections</h2>
      </div>
      <ul>
        {list.map(({ name, documents }) => (
          <li key={name}>
            <label title={name}>
              <input
                type="checkbox"
                checked={name === current}
                onChange={() => go({ saved: name === current ? "" : name, doc: null })}
              />
              <span class="clipped" dir="auto">
                {name}
              </span>
              <span class="count">{formatNumber(documents)}</span>
            </label>
            <IconButton icon="bin" label={`Forget ${name}`} onClick={() => setDoomed(name)} />
          </li>
        ))}
      </ul>
      {doomed !== null && <Forget name={doomed} onClose={() => setDoomed(null)} />}
    </section>
  );
}

function Forget({ name, onClose }: { name: string; onClose(): void }) {
  const { saved } = useWorkspace();
  const { attempt, busy, error } = useAttempt(onClose);
  async function forget(): Promise<void> {
    const left = await sendJson<Saved[]>("DELETE", "selections", undefined, { name });
    if (address.value.saved === name) go({ saved: "" }, { replace: true });
    saved.value.value = left;
  }
  return (
    <Dialog title={`Forget “${name}”?`} error={error} onClose={onClose}>
      <p>The selection is deleted for good. Its documents stay in the collection.</p>
      <button type="button" class="primary" disabled={busy} onClick={() => attempt(forget)}>
        Forget
      </button>
    </Dialog>
  );
}
