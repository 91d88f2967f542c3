/** Where a story went: choose an article, and follow its branches. */

import { useMemo } from "preact/hooks";
import type { Told } from "../../data/exported";
import type { Reading } from "../../data/types";
import { Summary } from "../../documents/Summary";
import { LabelledButton } from "../../shell/Icon";
import { Loaded, Notice } from "../../shell/Notice";
import { useResource } from "../../state/resource";
import { useWorkspace } from "../../state/workspace";
import { dateColumn, numberColumns, type Option, Setting, Toolbar } from "../following/Toolbar";
import { Undated } from "../following/Undated";
import type { View } from "../plugin";
import { Sheet } from "./Sheet";
import { follow, popularity, retell, start, storyLoader, storyPage, toldIn } from "./story";
import "./stories.css";

const OFFERED = 12;

function Stories() {
  const workspace = useWorkspace();
  const told = toldIn(workspace);
  if (told) return <Retold told={told} />;
  if (!dateColumn(workspace.atlas)) return <Undated what="Stories" />;
  return start.value ? <Followed key={start.value} /> : <Beginnings />;
}

function Beginnings() {
  const { listing, query } = useWorkspace();
  return (
    <Loaded resource={listing} what="The articles">
      {({ documents }) => {
        const dated = documents.filter(({ date }) => date).slice(0, OFFERED);
        if (!dated.length) return <Notice title="No dated article is selected" />;
        return (
          <section class="beginnings">
            <h2>Where did the story go?</h2>
            <p>
              {query.value ? "Choose" : "Search for an article, or choose"} one of these, to see the
              directions that it took.
            </p>
            <ol aria-label="Articles to start from">
              {dated.map((preview) => (
                <li key={preview.id}>
                  <button type="button" onClick={() => follow(preview.id)}>
                    <Summary preview={preview} />
                  </button>
                </li>
              ))}
            </ol>
          </section>
        );
      }}
    </Loaded>
  );
}

function Followed() {
  const workspace = useWorkspace();
  const story = useResource(useMemo(() => storyLoader(workspace), []));
  const columns = numberColumns(workspace.atlas).map((name): Option => [name, name]);
  return (
    <div class="following stories">
      <Toolbar>
        <LabelledButton icon="left" label="Another story" onClick={() => start.set("")} />
        <Setting label="Popularity" of={popularity} options={[["", "Ignore"], ...columns]} />
        {workspace.narrowed.value && <p>Only among the selected documents</p>}
      </Toolbar>
      <Loaded resource={story} what="The story">
        {(it) => <Sheet story={it} />}
      </Loaded>
    </div>
  );
}

function Retold({ told }: { told: Told[] }) {
  const workspace = useWorkspace();
  const story = useResource(() => retell(workspace, told));
  return (
    <div class="following stories">
      <Toolbar>
        <p class="lead">Time runs down the page. Choose a card to read its article.</p>
      </Toolbar>
      <Loaded resource={story} what="The story">
        {(it) => <Sheet story={it} />}
      </Loaded>
    </div>
  );
}

function FollowStory({ reading: { preview } }: { reading: Reading }) {
  if (!useWorkspace().source.live || !preview.date) return null;
  return (
    <LabelledButton icon="down" label="Follow this story" onClick={() => follow(preview.id)} />
  );
}

export const view: View = {
  name: "Stories",
  order: 20,
  Component: Stories,
  offline: true,
  available: (workspace) => workspace.source.live || Boolean(toldIn(workspace)),
  downloads: (workspace) => (start.value ? [storyPage(workspace)] : []),
  ReaderAction: FollowStory,
};
