/** Labels that a model which had not seen them disagrees with. Opening one lets it be relabelled. */

import { Summary } from "../../documents/Summary";
import { formatShare } from "../../shell/format";
import { go } from "../../state/location";
import type { Desk } from "./state";

export function Doubts({ desk }: { desk: Desk }) {
  const { doubts } = desk.standing;
  if (!doubts.length) return null;
  return (
    <section aria-label="Likely mislabels" class="doubts">
      <h3>Likely mislabels</h3>
      <ol>
        {doubts.map(({ row, label, predicted, probability }, at) => (
          <li key={row}>
            <button type="button" onClick={() => go({ doc: desk.doubted[at].id })}>
              <p class="verdict">
                Labelled <b>{label}</b>, but {formatShare(probability)} <b>{predicted}</b>
              </p>
              <Summary preview={desk.doubted[at]} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
