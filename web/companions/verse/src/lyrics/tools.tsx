/** The four tools, in the order of `TOOLS`. */

import { batch, type Signal } from "@preact/signals";
import { Answer, Choice, Ended, Field } from "../parts";
import { Senses, Word } from "./Desk";
import * as state from "./state";

const RELATIONS = {
  synonym: "Alike",
  broader: "Broader",
  narrower: "Narrower",
  opposite: "Opposite",
  topic: "In your lists",
  collection: "Near it in your texts",
  definitions: "Near it in definitions",
};

export const PANELS = [Pairs, Finder, Related, Alliteration];

function Pairs() {
  const take = (lines: string[]) =>
    batch(() => {
      for (const [at, line] of lines.entries()) state.lines[at].text.value = line;
    });
  return (
    <>
      <Reach hint="Choose a pair to put it in your lines." depth={state.depths.rhyme} />
      <Answer of={state.rhymed}>
        {({ pairs }) => (
          <ol class="cards" aria-label="Rhyming pairs">
            {pairs.map(({ words, lines, relations, rhyme, guessed }) => (
              <li key={words.join()}>
                <button type="button" onClick={() => take(lines)}>
                  <strong>{words.join(" / ")}</strong>
                  <span class={rhyme === 1 ? "tag perfect" : "tag"}>
                    {rhyme === 1 ? "rhyme" : "near"}
                    {relations.includes("opposite") && " · opposite"}
                    {guessed && " · guess"}
                  </span>
                  {lines.map((line) => (
                    <span class="verse" key={line}>
                      <Ended line={line} />
                    </span>
                  ))}
                </button>
              </li>
            ))}
            {!pairs.length && (
              <li class="aside">Nothing rhymes. Try more depth or another sense.</li>
            )}
          </ol>
        )}
      </Answer>
    </>
  );
}

function Finder() {
  const { tests, topic, topics } = state;
  const toggle = (name: string) => {
    const others = topics().filter((other) => other !== name);
    topic.value = (topics().includes(name) ? others : [...others, name]).join(", ");
  };
  return (
    <>
      <div class="fields">
        <Field label="Rhymes with" value={tests.rhyme} />
        <Field label="Nearly rhymes with" value={tests.near} />
        <Field label="Starts like" value={tests.alliterate} />
        <Field label="Sounds like" value={tests.sounds_like} />
        <Field label="Scans like" value={tests.scans_like} hint="a word, or x/x" />
        <Field label="Within topics" value={topic} hint="sea, weather" />
      </div>
      <div class="choice">
        {state.lists.value.value?.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={topics().includes(name)}
            onClick={() => toggle(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <Answer of={state.found}>
        {(words) => (
          <ul class="words" aria-label="Words">
            {words.map((word) => (
              <li key={word.word}>
                <Word {...word} />
              </li>
            ))}
            {!words.length && <li class="aside">No word passes all of those tests.</li>}
          </ul>
        )}
      </Answer>
    </>
  );
}

function Related() {
  const { word, related } = state;
  return (
    <>
      <div class="fields wide">
        <Field label="Word" value={word.text} />
        <Senses ending={related.value.value?.ending} chosen={word.sense} />
      </div>
      <Reach hint="Choose a word to go on from it." depth={state.depths.related} />
      <Answer of={related}>
        {({ words }) => (
          <>
            {Object.entries(RELATIONS).map(([relation, title]) => {
              const some = words.filter((each) => each.relation === relation);
              return (
                some.length > 0 && (
                  <section key={relation} class="relation" aria-label={title}>
                    <h2 class="caption">{title}</h2>
                    {some.map((each) => (
                      <button
                        key={each.word}
                        type="button"
                        onClick={() => (word.text.value = each.word)}
                      >
                        {each.word}
                      </button>
                    ))}
                  </section>
                )
              );
            })}
            {!words.length && <p class="aside">No words are related to that one.</p>}
          </>
        )}
      </Answer>
    </>
  );
}

function Alliteration() {
  return (
    <>
      <Reach hint="Adjectives and adverbs, swapped." depth={state.depths.alliterate} />
      {state.lines.map(({ text }, at) => (
        <Answer key={text} of={state.versions[at]}>
          {(versions) => (
            <ol class="cards" aria-label={`Versions of line ${at + 1}`}>
              {versions.map(({ line, swaps }) => (
                <li key={line}>
                  <button type="button" onClick={() => (text.value = line)}>
                    <span class="verse">{line}</span>
                    <span class="aside">{swaps.map((swap) => swap.join(" → ")).join(", ")}</span>
                  </button>
                </li>
              ))}
              {!versions.length && (
                <li class="aside">No swap helps line {at + 1}. Try more depth.</li>
              )}
            </ol>
          )}
        </Answer>
      ))}
    </>
  );
}

function Reach({ hint, depth }: { hint: string; depth: Signal<string> }) {
  return (
    <div class="reach aside">
      <p>{hint}</p>
      Depth
      <Choice label="Depth" value={depth} options={["1", "2", "3", "4"]} />
    </div>
  );
}
