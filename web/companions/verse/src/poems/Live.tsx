/** Couplets as the server finds them in its stream, the newest first. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask } from "../api";
import { type Line, Stanza } from "./Stanza";

interface Heard {
  counts: { posts: number; lines: number; couplets: number };
  couplets: Line[][];
  ended: boolean;
}

const INTERVAL = 400; // ms

export function Live({ about }: { about: string[] }) {
  const heard = useSignal<Heard | null>(null);
  const error = useSignal("");
  useEffect(() => {
    const look = () =>
      ask<Heard>("live").then(
        (now) => {
          heard.value = now;
          if (!now.ended) setTimeout(look, INTERVAL);
        },
        (reason: Error) => (error.value = reason.message),
      );
    look();
  }, []);
  const { counts, couplets = [], ended } = heard.value ?? {};
  return (
    <main class="live">
      <article class="poem sheet" aria-label="Poem">
        <p class={ended || error.value ? "caption" : "caption listening"} role="status">
          {ended ? "The stream has ended" : "Listening"} · {counts?.posts.toLocaleString()} read ·{" "}
          {counts?.couplets.toLocaleString()} rhymed
        </p>
        <h2>{about.length ? `On ${about.join(", and ")}` : "Overheard"}</h2>
        {error.value && <p role="alert">{error.value}</p>}
        {couplets.toReversed().map((lines) => (
          <Stanza key={lines[0].rhyme} lines={lines} />
        ))}
        {!couplets.length && <p class="aside">No two lines have rhymed yet.</p>}
      </article>
    </main>
  );
}
