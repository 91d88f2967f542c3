/** A document in a list. Pointing at it rings it on the map, and choosing it opens the reader. */

import { useEffect } from "preact/hooks";
import type { Preview } from "../data/types";
import { go } from "../state/location";
import { useWorkspace } from "../state/workspace";
import { Summary } from "./Summary";

export function Entry({ preview }: { preview: Preview }) {
  const { pointedRow } = useWorkspace();
  const point = () => {
    pointedRow.value = preview.row;
  };
  const leave = () => {
    if (pointedRow.peek() === preview.row) pointedRow.value = null;
  };
  useEffect(() => leave, []);
  return (
    <li>
      <button
        type="button"
        class="entry"
        data-id={preview.id}
        onClick={() => {
          leave();
          go({ doc: preview.id });
        }}
        onPointerEnter={point}
        onFocus={point}
        onPointerLeave={leave}
        onBlur={leave}
      >
        <Summary preview={preview} />
      </button>
    </li>
  );
}
