/** The page: a header, the selection, and then filters, view and documents side by side. */

import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ClusterTree } from "../clusters/ClusterTree";
import { dark, toggleTheme } from "../colour/theme";
import { DocumentList } from "../documents/DocumentList";
import { Reader } from "../documents/Reader";
import { Facets, Timeline } from "../facets/Facets";
import { SearchBox } from "../search/SearchBox";
import { about, Portrait } from "../selection/Portrait";
import { SelectionBar } from "../selection/SelectionBar";
import { useWorkspace } from "../state/workspace";
import { tabs } from "../views/registry";
import { Centre, wide } from "./Centre";
import { IconButton } from "./Icon";
import { handleKey } from "./keys";

const ICON = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;
const PANELS = ["Filters", "Documents"] as const;

export function App() {
  const workspace = useWorkspace();
  const { atlas, source, query, cluster, openId } = workspace;
  // Which side panel shows where there is room for only one.
  const panel = useSignal<(typeof PANELS)[number]>("Filters");

  // On a phone, only the map leaves room for a panel until one is asked for.
  const view = useComputed(() => tabs(workspace).open.id);
  const folded = useSignal(false);

  useSignalEffect(() => {
    folded.value = view.value !== "map";
  });
  useSignalEffect(() => {
    const asked = [query.value, cluster.value, about.value, openId.value !== null];
    if (asked.some(Boolean)) panel.value = "Documents";
  });
  useEffect(() => {
    document.title = `${atlas.name} · Textscape`;
    const listener = (event: KeyboardEvent) => handleKey(event, workspace);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  const reading = query.value || about.value || openId.value !== null;
  const room = wide.value ? (reading ? "left" : "both") : undefined;
  return (
    <div class="app" data-panel={panel.value} data-hidden={room} data-folded={folded.value}>
      <header class="masthead">
        <div class="identity">
          <img src={ICON} alt="Textscape" width="26" height="26" />
          <div>
            <h1>{atlas.name}</h1>
          </div>
        </div>
        <SearchBox />
        <IconButton
          icon={dark.value ? "sun" : "moon"}
          label={dark.value ? "Use the light theme" : "Use the dark theme"}
          onClick={toggleTheme}
        />
      </header>
      <SelectionBar />
      <nav class="switcher" aria-label="Panels">
        {PANELS.map((name) => (
          <button
            type="button"
            key={name}
            aria-pressed={panel.value === name}
            onClick={() => {
              folded.value = !folded.value && panel.value === name;
              panel.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <aside class="panel left" aria-label="Filters">
        <ClusterTree />
        <Facets />
      </aside>
      <Centre />
      <Timeline />
      <aside class="panel right" aria-label="Documents">
        {about.value && source.live ? <Portrait /> : <DocumentList />}
        {openId.value !== null && <Reader />}
      </aside>
    </div>
  );
}
