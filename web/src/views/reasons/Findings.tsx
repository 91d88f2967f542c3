/** The words that hold some documents together, and those that have the words but went elsewhere. */

import { toneStyle } from "../../colour/paint";
import { Entry } from "../../documents/Entry";
import { formatDocuments, formatNumber, formatShare } from "../../shell/format";
import { EVERYTHING } from "../../state/address";
import { address, go } from "../../state/location";
import { useWorkspace } from "../../state/workspace";
import { Word } from "../structure/Parts";
import type { Explanation, Reasons, Stray } from "./data";

export function Findings({ reasons, pair, strays }: Explanation) {
  const { words, shares, inside, outside, fragile, warning, related, elsewhere } = reasons;
  return (
    <div class="sheet">
      <h2>Why are these {pair.length ? "two" : formatDocuments(reasons.documents)} together?</h2>
      <p class="verdict">
        {verdict(reasons)}
        {pair.length > 0 && reasons.cluster !== null && (
          <>
            {" "}
            Both are in <Home id={reasons.cluster} name={reasons.cluster_name} />.
          </>
        )}
      </p>
      {pair.length > 0 && (
        <ol class="pair">
          {pair.map((preview) => (
            <Entry key={preview.id} preview={preview} />
          ))}
        </ol>
      )}
      {warning && (
        <p class="warning" role="alert">
          {warning}
        </p>
      )}
      {words.length > 0 && (
        <section aria-label="Words that tie them">
          <div class="tie">
            <h3>Word</h3>
            <h3>Share of the tie</h3>
            <h3>Here</h3>
            <h3>Elsewhere</h3>
          </div>
          {words.map((word, at) => (
            <div class={fragile.includes(word) ? "tie fragile" : "tie"} key={word}>
              <Word word={word} />
              <span class="portion">
                <span style={{ width: `${(80 * shares[at]) / shares[0]}%` }} />
                {formatShare(shares[at])}
              </span>
              <span class="soft">{formatNumber(inside[at])}</span>
              <span class="soft">{formatNumber(outside[at])}</span>
            </div>
          ))}
        </section>
      )}
      {related.length > 0 && (
        <section>
          <h3>Different words, near in meaning</h3>
          <div class="kindred">
            {related.map(([left, right]) => (
              <span key={left}>
                <Word word={left} /> ≈ <Word word={right} />
              </span>
            ))}
          </div>
        </section>
      )}
      {elsewhere.length > 0 && (
        <section aria-label="Went elsewhere">
          <h3>With these words, but elsewhere</h3>
          {elsewhere.map((stray, at) => (
            <div class="stray" key={stray.id}>
              <ol>
                <Entry preview={strays[at]} />
              </ol>
              <Why {...stray} />
            </div>
          ))}
        </section>
      )}
    </div>
  );
}

export function verdict({ similarity, chance, words }: Reasons): string {
  if (!words.length) return "They share no word, stop words aside.";
  const times = similarity / chance;
  return times < 1.15
    ? "They share no more wording than any two documents do."
    : `They share ${formatNumber(Number(times.toPrecision(2)))} times as much wording as any two documents do.`;
}

function Why({ holds, cluster, cluster_name, because, near_group, near_cluster }: Stray) {
  const listed = (words: string[]) =>
    words.map((word, at) => [at ? ", " : "", <Word key={word} word={word} />]);
  return (
    <div class="why">
      <p>
        Has {listed(holds)}, but went to <Home id={cluster} name={cluster_name} />
        {because.length > 0 && <> through {listed(because)}</>}.
      </p>
      <p class="soft">
        Cosine {near_cluster.toFixed(2)} there, {near_group.toFixed(2)} here
        {near_group > near_cluster && ", so it would fit these better"}
      </p>
    </div>
  );
}

/** A cluster's name, which leads to its own reasons. */
export function Home({ id, name }: { id: number; name: string | null }) {
  const { tones } = useWorkspace();
  const others = { ...address.value.others, a: "", b: "" };
  return (
    <button
      type="button"
      class="home"
      style={toneStyle(tones.get(id))}
      onClick={() => go({ ...EVERYTHING, cluster: id, doc: null, others })}
    >
      <span class="dot" /> <bdi>{name}</bdi>
    </button>
  );
}
