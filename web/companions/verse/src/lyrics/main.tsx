import { render } from "preact";
import { Choice, Page } from "../parts";
import { Desk } from "./Desk";
import { TOOLS, tool } from "./state";
import { PANELS } from "./tools";
import "./lyrics.css";

function Lyrics() {
  const Panel = PANELS[TOOLS.indexOf(tool.value)];
  return (
    <Page title="Lyrics">
      <main class="lyrics">
        <Desk />
        <section class="tools" aria-label="Tools">
          <Choice label="Tool" value={tool} options={TOOLS} />
          <Panel />
        </section>
      </main>
    </Page>
  );
}

render(<Lyrics />, document.getElementById("app") as HTMLElement);
