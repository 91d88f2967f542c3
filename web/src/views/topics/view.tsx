/** The selection's topics: their words, their documents, and their course over time. */

import { useEffect, useRef } from "preact/hooks";
import { getJson } from "../../data/api";
import type { Preview, Reading } from "../../data/types";
import { Marked } from "../../documents/Marked";
import { formatDocuments, formatShare } from "../../shell/format";
import { Loaded, Notice } from "../../shell/Notice";
import { go, parameter } from "../../state/location";
import { useResource } from "../../state/resource";
import type { View } from "../plugin";
import { Menu, Word } from "../structure/Parts";
import { usePick } from "../structure/picks";
import { Course, Spark, sharesOf } from "./Course";
import { count, options, solver, type Themes, type Topic, topicStyle } from "./data";
import "./topics.css";

const openView = parameter("view");

function Topics() {
  const { asked, picked, pick, change } = usePick("topic", options);
  const themes = useResource((abort) => getJson<Themes>("topics", asked.value, abort));
  const toggle = ({ id, name }: Topic) => pick(id === picked.value ? null : id, name);
  return (
    <div class="structure topics" aria-busy={themes.loading.value}>
      <div class="options">
        <Menu of={count} through={change} />
        <Menu of={solver} through={change} />
      </div>
      <Loaded resource={themes} what="The topics">
        {({ topics, timeline }) => {
          if (!topics.length) {
            return <Notice title="No topics">No selected document has a word to go by.</Notice>;
          }
          const shares = timeline && sharesOf(timeline);
          return (
            <div class="sheet">
              {timeline && (
                <Course {...{ topics, timeline }} picked={picked.value} onPick={toggle} />
              )}
              <ol class="themes" aria-label="Topics">
                {topics.map((topic) => (
                  <li key={topic.id} style={topicStyle(topic.id)}>
                    <div>
                      <button
                        type="button"
                        class="lead"
                        aria-pressed={topic.id === picked.value}
                        title={`It leads ${formatDocuments(topic.size)}`}
                        onClick={() => toggle(topic)}
                      >
                        <bdi class="clipped">{topic.name}</bdi>
                        <span class="soft">{formatShare(topic.share)}</span>
                      </button>
                      {shares && <Spark shares={shares[topic.id]} />}
                      <Words topic={topic} most={topic.id === picked.value ? 10 : 6} />
                    </div>
                    {topic.id === picked.value && <Heaviest topic={topic} />}
                  </li>
                ))}
              </ol>
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}

function Words({ topic: { words, word_weights: weights }, most }: { topic: Topic; most: number }) {
  return words.slice(0, most).map((word, at) => (
    <Word key={word} word={word}>
      <span class="weight" style={{ width: `${(100 * weights[at]) / weights[0]}%` }} />
    </Word>
  ));
}

function Heaviest({ topic }: { topic: Topic }) {
  const { asked } = usePick("topic", options);
  const list = useRef<HTMLDivElement>(null);
  const found = useResource((abort) =>
    getJson<Preview[]>(`topics/${topic.id}/documents`, asked.value, abort),
  );
  useEffect(() => {
    list.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div class="heaviest" ref={list}>
      <h3>Top documents, by weight</h3>
      <Loaded resource={found} what="The documents">
        {(previews) =>
          previews.map(({ id, title, snippet }, at) => (
            <button type="button" key={id} onClick={() => go({ doc: id })}>
              <span class="soft">{topic.document_weights[at]?.toFixed(2)}</span>
              <span class="clipped" dir="auto">
                <Marked runs={title.length ? title : snippet} />
              </span>
            </button>
          ))
        }
      </Loaded>
    </div>
  );
}

/** In the reader, beside the topics: the open document's mix of them. */
function Mix({ reading }: { reading: Reading }) {
  const { asked } = usePick("topic", options);
  const mix = useResource((abort) =>
    openView.value === "topics"
      ? getJson<Topic[]>("mix", { ...asked.value, row: reading.preview.row }, abort)
      : null,
  );
  const shares = mix.value.value?.filter(({ share }) => share >= 0.02);
  if (!shares?.length) return null;
  return (
    <section class="topic-mix" aria-label="Mix of topics">
      <div>
        {shares.map(({ id, share }) => (
          <span key={id} style={{ ...topicStyle(id), flex: share }} />
        ))}
      </div>
      {shares.map(({ id, name, share }) => (
        <p key={id} style={topicStyle(id)}>
          <span class="dot" />
          <bdi class="clipped">{name}</bdi>
          <b>{formatShare(share)}</b>
        </p>
      ))}
    </section>
  );
}

export const view: View = { name: "Topics", order: 10, Component: Topics, ReaderAction: Mix };
