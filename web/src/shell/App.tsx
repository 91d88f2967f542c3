/** The page: a header, then clusters, map and documents side by side. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ClusterTree } from "../clusters/ClusterTree";
import { dark, toggleTheme } from "../colour/theme";
import { DocumentList } from "../documents/DocumentList";
import { Reader } from "../documents/Reader";
import { MapView } from "../map/MapView";
import { SearchBox } from "../search/SearchBox";
import { address } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { formatDocuments } from "./format";
import { IconButton } from "./Icon";
import { handleKey } from "./keys";

const PANELS = ["Clusters", "Documents"] as const;

export function App() {
  const workspace = useWorkspace();
  const { atlas, openId } = workspace;
  // Which side panel shows where there is room for only one.
  const panel = useSignal<(typeof PANELS)[number]>("Clusters");

  useSignalEffect(() => {
    const { q, cluster, doc } = address.value;
    if (q || cluster !== null || doc !== null) panel.value = "Documents";
  });
  useEffect(() => {
    document.title = `${atlas.name} · Textscape`;
    const listener = (event: KeyboardEvent) => handleKey(event, workspace);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <div class="app" data-panel={panel.value}>
      <header class="masthead">
        <div class="identity">
          <img src="icon.svg" alt="Textscape" width="26" height="26" />
          <div>
            <h1>{atlas.name}</h1>
            <p>{formatDocuments(atlas.rows.length)}</p>
          </div>
        </div>
        <SearchBox />
        <IconButton
          icon={dark.value ? "sun" : "moon"}
          label={dark.value ? "Use the light theme" : "Use the dark theme"}
          onClick={toggleTheme}
        />
      </header>
      <nav class="switcher" aria-label="Panels">
        {PANELS.map((name) => (
          <button
            type="button"
            key={name}
            aria-pressed={panel.value === name}
            onClick={() => {
              panel.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <aside class="panel left" aria-label="Clusters">
        <ClusterTree />
      </aside>
      <MapView />
      <aside class="panel right" aria-label="Documents">
        <DocumentList />
        {openId.value !== null && <Reader />}
      </aside>
    </div>
  );
}
