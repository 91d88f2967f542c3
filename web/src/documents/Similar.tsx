/** The documents most like the open one. */

import { getJson } from "../data/api";
import type { Preview } from "../data/types";
import { useResource } from "../state/resource";
import { Entry } from "./Entry";

export function Similar({ id }: { id: string }) {
  const similar = useResource((abort) => getJson<Preview[]>("similar", { id }, abort));
  if (similar.value.value?.length === 0) return null;
  return (
    <section class="similar">
      <h3>Similar documents</h3>
      {similar.error.value && <p role="alert">{similar.error.value}</p>}
      <ol>
        {similar.value.value?.map((preview) => (
          <Entry key={preview.id} preview={preview} />
        ))}
      </ol>
    </section>
  );
}
