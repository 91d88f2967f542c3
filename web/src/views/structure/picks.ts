/** A view's own filter: the topic, branch or prototype that is picked from what it shows. */

import { batch, computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Selection } from "../../state/address";
import { parts, setPart } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";

/**
 * `asked` is what the view's result is made from: its options, and the selection without the pick,
 * so that picking does not change the result. `picked` is null if the pick was from another result.
 * A result that is `fixed` is the same whatever is selected.
 */
export function usePick<Options extends object>(
  kind: string,
  options: () => Options,
  { fixed = false } = {},
) {
  const workspace = useWorkspace();
  return useMemo(() => {
    // Both pass through text, so that they change only when their content does.
    const base = computed(() => {
      const others = [...parts.value].filter(([name]) => name !== kind);
      const rest = others.length ? JSON.stringify(Object.fromEntries(others)) : "";
      const { mode, ...selection } = workspace.selection.value;
      return JSON.stringify({ ...selection, mode: mode || undefined, parts: rest });
    });
    const chosen = computed(() => JSON.stringify(options()));
    const selection = (): Selection => JSON.parse(base.value);
    const asked = computed(() => ({ ...selection(), ...(JSON.parse(chosen.value) as Options) }));
    const textOf = (id: number) =>
      JSON.stringify({ id, ...options(), selection: fixed ? undefined : selection() });
    const picked = computed(() => {
      const text = String(parts.value.get(kind)?.[0]);
      const id = Number(/^\{"id":(\d+)/.exec(text)?.[1]);
      return text === textOf(id) ? id : null;
    });
    return {
      asked,
      picked,
      pick(id: number | null, caption = ""): void {
        setPart(kind, id === null ? null : { value: textOf(id), caption });
      },
      /** Changes an option, which drops the pick. */
      change(step: () => void): void {
        batch(() => {
          setPart(kind, null);
          step();
        });
      },
    };
  }, []);
}
