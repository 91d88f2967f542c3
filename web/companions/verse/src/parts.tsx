/** What both pages are made of. */

import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Resource } from "../../../src/state/resource";
import "../../../src/shell/base.css";
import "./verse.css";

export function Page(props: { title: string; children: ComponentChildren }) {
  const pages = { Lyrics: "./", "Found poems": "poems.html" };
  return (
    <>
      <header>
        <h1>
          Textscape <em>verse</em>
        </h1>
        <nav>
          {Object.entries(pages).map(([title, address]) => (
            <a key={title} href={address} aria-current={title === props.title && "page"}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      {props.children}
    </>
  );
}

export function Field(props: { label: string; value: Signal<string>; hint?: string; date?: true }) {
  const set = (event: { currentTarget: HTMLInputElement }) => {
    props.value.value = event.currentTarget.value;
  };
  const kind = props.date ? ({ type: "date" } as const) : ({ type: "text" } as const);
  return (
    <label class="entry">
      <span>{props.label}</span>
      <input {...(kind as object)} value={props.value} placeholder={props.hint} onInput={set} />
    </label>
  );
}

export function Choice(props: { label: string; value: Signal<string>; options: string[] }) {
  return (
    <fieldset class="choice" aria-label={props.label}>
      {props.options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={props.value.value === option}
          onClick={() => (props.value.value = option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

/** The answer, or the reason that there is none. */
export function Answer<T>(props: { of: Resource<T>; children: (value: T) => JSX.Element }) {
  const { value, error, loading } = props.of;
  return (
    <div class="answer" aria-busy={loading.value} aria-live="polite">
      {error.value && <p role="alert">{error.value}</p>}
      {value.value !== null && props.children(value.value)}
      {value.value === null && loading.value && <p class="aside">Looking…</p>}
    </div>
  );
}

/** A line with its last word picked out. */
export function Ended({ line }: { line: string }) {
  const [, start, last, rest] = /^(.*?)([\p{L}\p{N}'’]+)([^\p{L}\p{N}]*)$/su.exec(line) ?? [];
  if (!last) return <>{line}</>;
  return (
    <>
      {start}
      <b>{last}</b>
      {rest}
    </>
  );
}
