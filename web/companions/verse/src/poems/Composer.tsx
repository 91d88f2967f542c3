/** The options of a poem, beside the poem that they give. */

import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { answer } from "../api";
import { Answer, Choice, Field } from "../parts";
import { type Line, Stanza } from "./Stanza";

export interface Source {
  name: string | null;
  dated: boolean;
  live: boolean;
  order: Record<"chronological" | "near" | "clauses", boolean> &
    Record<"since" | "until", string | null> & {
      about: string[];
      form: string;
      couplets: number;
      seed: number;
    };
}

interface Poem {
  form: string;
  about: string[];
  stanzas: Line[][];
  counts: Record<string, number>;
  notes: string[];
}

function composing({ name, order }: Source) {
  const subjects = [0, 1].map((at) => signal(order.about[at] ?? ""));
  const options = {
    form: signal(order.form),
    couplets: signal(`${order.couplets}`),
    since: signal(order.since ?? ""),
    until: signal(order.until ?? ""),
    chronological: signal(order.chronological),
    near: signal(order.near),
    clauses: signal(order.clauses),
    seed: signal(order.seed),
    pasted: signal(""),
  };
  const poem = answer<Poem>(
    "poem",
    () => (name || options.pasted.value.trim() ? {} : null),
    // A signal is written as its value.
    () => ({ ...options, about: subjects }),
  );
  return { ...options, subjects, poem };
}

export function Composer({ source }: { source: Source }) {
  const state = useMemo(() => composing(source), [source]);
  const { subjects, pasted, poem } = state;
  const lengths = [...new Set([2, 4, 6, 10, source.order.couplets])].sort((a, b) => a - b);
  return (
    <main class="poems">
      <section class="options" aria-label="Options">
        {!source.name && (
          <label class="entry">
            <span>Texts</span>
            <textarea
              rows={7}
              placeholder="Paste a book, or posts one to a line"
              onInput={(event) => (pasted.value = event.currentTarget.value)}
            />
          </label>
        )}
        <Field label="About" value={subjects[0]} hint="anything" />
        <Field label="Alternating with" value={subjects[1]} hint="a second subject" />
        <Choice label="Form" value={state.form} options={["couplets", "limerick", "sonnet"]} />
        {state.form.value === "couplets" && (
          <Choice label="Couplets" value={state.couplets} options={lengths.map(String)} />
        )}
        {source.dated && (
          <div class="fields dates">
            <Field label="From" value={state.since} date />
            <Field label="To" value={state.until} date />
          </div>
        )}
        <div>
          <Switch label="In order of time" on={state.chronological} />
          <Switch label="Near rhymes" on={state.near} />
          <Switch label="Cut at commas too" on={state.clauses} />
        </div>
        <button type="button" class="another" onClick={() => state.seed.value++}>
          Find another
        </button>
      </section>
      <article class="poem sheet" aria-label="Poem">
        {!source.name && !pasted.value.trim() && (
          <>
            <h2>There is a poem in most things</h2>
            <p class="aside">Paste some texts, or start with: textscape verse serve SOURCE</p>
          </>
        )}
        <Answer of={poem}>
          {({ form, about, stanzas, counts, notes }) => (
            <>
              <p class="caption">
                {form} found in {source.name ?? "your texts"}
              </p>
              <h2>{about.length ? `On ${about.join(", and ")}` : "Overheard"}</h2>
              {stanzas.map((lines) => (
                <Stanza key={lines[0].text} lines={lines} />
              ))}
              <footer class="aside">
                {counts.posts.toLocaleString()} texts gave {counts.lines.toLocaleString()} lines, of
                which {counts.rhyming.toLocaleString()} rhyme with another. Seed {state.seed}.{" "}
                {notes}
              </footer>
            </>
          )}
        </Answer>
      </article>
    </main>
  );
}

function Switch({ label, on }: { label: string; on: Signal<boolean> }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={on.value} onChange={() => (on.value = !on.value)} />
      {label}
    </label>
  );
}
