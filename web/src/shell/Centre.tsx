/** The open view, under a tab for each. A view that fails leaves the rest of the page working. */

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { openView, parameter } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { tabs } from "../views/registry";
import { IconButton } from "./Icon";
import { Notice } from "./Notice";

/** Whether the view takes the room of the panels and the timeline. */
export const wide = parameter("wide");

export function Centre() {
  const { all, open } = tabs(useWorkspace());
  const strip = useRef<HTMLElement>(null);
  useEffect(() => {
    const tab = strip.current?.querySelector("[aria-pressed=true]");
    tab?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [open.id]);
  return (
    <main class="centre">
      {all.length > 1 && (
        <nav ref={strip} class="tabs" aria-label="Views">
          {all.map(({ id, name }) => (
            <button
              type="button"
              key={id}
              aria-pressed={id === open.id}
              onClick={() => openView(id)}
            >
              {name}
            </button>
          ))}
          <IconButton
            icon={wide.value ? "narrow" : "widen"}
            label={wide.value ? "Bring back the panels" : "Give the view the whole page"}
            onClick={() => wide.set(wide.value ? "" : "1")}
          />
        </nav>
      )}
      <div class="view">
        {open.Component && <Guarded key={open.id} Component={open.Component} />}
      </div>
    </main>
  );
}

function Guarded({ Component }: { Component: ComponentType }) {
  const [error, retry] = useErrorBoundary(console.error);
  if (!error) return <Component />;
  return (
    <Notice title="This view stopped" action={{ label: "Try again", run: retry }}>
      {String(error.message)}
    </Notice>
  );
}
