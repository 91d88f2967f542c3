/** "What is this?": the phrases and documents that set the selection apart from the rest. */

import { batch } from "@preact/signals";
import { max } from "d3-array";
import { getJson } from "../data/api";
import type { Description } from "../data/types";
import { Entry } from "../documents/Entry";
import { formatNumber, formatShare } from "../shell/format";
import { IconButton } from "../shell/Icon";
import { Loaded, Notice } from "../shell/Notice";
import { address, go, parameter } from "../state/location";
import { useResource } from "../state/resource";
import { parts, setPart } from "../state/selection";
import { useWorkspace } from "../state/workspace";

export const about = parameter("about");

export function toggleAbout(): void {
  batch(() => {
    about.set(about.value ? "" : "1");
    go({ doc: null }, { replace: true });
  });
}

export function Portrait() {
  const { selection, openId } = useWorkspace();
  const description = useResource((abort) =>
    getJson<Description>("description", selection.value, abort),
  );
  return (
    <div
      class="listing portrait"
      inert={openId.value !== null}
      aria-busy={description.loading.value}
    >
      <div class="toolbar">
        <IconButton icon="close" label="Back to the documents" onClick={toggleAbout} />
        <h2>What is this?</h2>
      </div>
      <Loaded resource={description} what="The description">
        {(found) =>
          found.sampled ? (
            <Findings {...found} />
          ) : (
            <Notice title="Nothing to describe">No selected document has any text.</Notice>
          )
        }
      </Loaded>
    </div>
  );
}

function Findings({ documents, sampled, phrases, typical }: Description) {
  const most = max(phrases, ({ inside }) => inside) || 1;
  return (
    <div class="entries">
      <div class="panel-heading">
        <h3>Distinctive phrases</h3>
        <span>Share here · elsewhere</span>
      </div>
      <ol class="phrases">
        {phrases.map(({ text, inside, outside }) => (
          <li key={text}>
            <button type="button" title="Find it in the selection" onClick={() => narrowTo(text)}>
              <span class="clipped" dir="auto">
                {text}
              </span>
              <b>{formatShare(inside)}</b>
              <span class="elsewhere">{formatShare(outside)}</span>
              <span class="share" style={{ width: `${(100 * inside) / most}%` }}>
                <span style={{ width: `${(100 * outside) / inside}%` }} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      {phrases.length === 0 && <p class="aside">No phrase is more common here than elsewhere.</p>}
      <p class="aside">
        {sampled < documents ? `From ${formatNumber(sampled)} of these documents, and` : "Against"}{" "}
        a sample of the others.
      </p>
      <div class="panel-heading">
        <h3>Most typical</h3>
      </div>
      <ol>
        {typical.map((preview) => (
          <Entry key={preview.id} preview={preview} />
        ))}
      </ol>
    </div>
  );
}

/** A search that is under way stays as it is, for a required phrase would make its words optional. */
function narrowTo(phrase: string): void {
  const [earlier = "", caption] = parts.value.get("phrase") ?? [];
  if (address.value.q) {
    setPart("phrase", {
      value: `${earlier} +"${phrase}"`,
      caption: caption ? `${caption} and ${phrase}` : phrase,
    });
  } else go({ q: `"${phrase}"` });
  about.set("", { replace: true });
}
