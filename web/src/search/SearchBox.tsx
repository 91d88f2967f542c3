/** Search as you type. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "../shell/Icon";
import { address, go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import "./search.css";

const PAUSE_MILLISECONDS = 110;

export function SearchBox() {
  // What has been typed but is not in the address yet.
  const [draft, setDraft] = useState<string | null>(null);
  const { source, atlas } = useWorkspace();
  const timer = useRef(0);
  const input = useRef<HTMLInputElement>(null);
  const text = draft ?? address.value.q;

  function dropDraft(): void {
    clearTimeout(timer.current);
    setDraft(null);
  }

  function search(q: string): void {
    dropDraft();
    // One entry in the history for a search, not one for each letter.
    const { q: before, doc } = address.value;
    go({ q, doc: null }, { replace: before !== "" && q !== "" && doc === null });
  }

  // At once, and not at the next frame, by when something new may have been typed.
  useLayoutEffect(() => address.subscribe(dropDraft), []);

  return (
    <search class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search the documents"
        placeholder="Search"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          clearTimeout(timer.current);
          setDraft(value);
          timer.current = window.setTimeout(() => search(value), PAUSE_MILLISECONDS);
        }}
        onKeyDown={({ key }) => {
          if (draft !== null && (key === "Enter" || key === "Escape")) search(draft);
        }}
      />
      {text ? (
        <IconButton
          icon="close"
          label="Clear the search"
          onClick={() => {
            search("");
            input.current?.focus();
          }}
        />
      ) : (
        <kbd>/</kbd>
      )}
      {source.live && (
        <select
          aria-label="Search by"
          value={address.value.mode}
          onChange={({ currentTarget }) => go({ mode: currentTarget.value, q: text })}
        >
          {atlas.facts.encoder === true && <option value="">Both</option>}
          <option value={atlas.facts.encoder ? "keyword" : ""}>Words</option>
          <option value="meaning">Meaning</option>
        </select>
      )}
    </search>
  );
}
