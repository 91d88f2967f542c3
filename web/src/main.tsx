/** Loads the collection and starts the page. */

import "./shell/base.css";
import "./shell/shell.css";
import { render } from "preact";
import { loadAtlas } from "./data/atlas";
import { unpack } from "./data/exported";
import { offlineSource } from "./data/offline";
import { server } from "./data/source";
import { loadLettering } from "./map/lettering";
import { App } from "./shell/App";
import { Notice } from "./shell/Notice";
import { go } from "./state/location";
import { createWorkspace, WorkspaceContext } from "./state/workspace";

async function start(root: HTMLElement): Promise<void> {
  render(<Notice title="Unfolding the map" busy />, root);
  try {
    const exported = document.getElementById("collection")?.textContent;
    const source = exported ? offlineSource(await unpack(exported)) : server;
    const [atlas] = await Promise.all([loadAtlas(source), loadLettering()]);
    if (atlas.facts.story && !location.hash)
      go({ others: { view: "stories", wide: "1" } }, { replace: true });
    render(
      <WorkspaceContext.Provider value={createWorkspace(atlas, source)}>
        <App />
      </WorkspaceContext.Provider>,
      root,
    );
  } catch (reason) {
    const action = { label: "Try again", run: () => start(root) };
    render(
      <Notice title="The collection did not load" action={action}>
        {(reason as Error).message}
      </Notice>,
      root,
    );
  }
}

start(document.getElementById("app") as HTMLElement);
