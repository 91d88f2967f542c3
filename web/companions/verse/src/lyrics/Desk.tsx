/** The two lines in hand, with their stresses and the senses of their last words. */

import type { Signal } from "@preact/signals";
import { type Ending, lines, rhymed, type Stressed } from "./state";

export function Desk() {
  return (
    <section class="desk sheet" aria-label="Your lines">
      {lines.map(({ text, sense, scansion }, at) => {
        const scanned = scansion.value.value;
        const name = at ? "Second line" : "First line";
        return (
          <div key={name}>
            <label class="line">
              <span class="caption">{name}</span>
              <input value={text} onInput={(event) => (text.value = event.currentTarget.value)} />
            </label>
            <p class="scansion">
              {scanned?.words.map((word, place) => (
                <Word key={place} {...word} />
              ))}
            </p>
            <p class="aside">
              {scanned && `${scanned.syllables} syllables · ${scanned.metre ?? "no set metre"}`}
            </p>
            <Senses ending={rhymed.value.value?.endings[at]} chosen={sense} />
          </div>
        );
      })}
    </section>
  );
}

export function Word({ word, stresses, guessed }: Stressed) {
  const marks = [...stresses];
  const spoken = marks.map((mark) => (mark === "/" ? "strong" : "weak")).join(" ");
  return (
    <span class="word">
      <span class="beats" role="img" aria-label={spoken || "unknown"}>
        {marks.map((mark, at) => (
          <i key={at} class={mark === "/" ? "strong" : ""} />
        ))}
      </span>
      <span>
        {word}
        {guessed && <small> (guess)</small>}
      </span>
    </span>
  );
}

export function Senses({ ending, chosen }: { ending?: Ending; chosen: Signal<string> }) {
  if (!ending?.senses.length) return null;
  return (
    <label class="entry">
      <span>Sense of “{ending.word}”</span>
      <select
        value={ending.sense ?? ""}
        onChange={(event) => (chosen.value = event.currentTarget.value)}
      >
        {ending.sense === null && <option value="">none of these</option>}
        {ending.senses.map(({ id, part, definition }) => (
          <option key={id} value={id}>
            {part}: {definition}
          </option>
        ))}
      </select>
    </label>
  );
}
