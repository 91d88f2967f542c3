/** The open view, under a tab for each. A view that fails leaves the rest of the page working. */

import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { openView } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { tabs } from "../views/registry";
import { Notice } from "./Notice";

export function Centre() {
  const { all, open } = tabs(useWorkspace());
  return (
    <main class="centre">
      {all.length > 1 && (
        <nav class="tabs" aria-label="Views">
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
