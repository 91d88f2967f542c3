/** Finds the views, and says which is open. A view's id is its folder's name. */

import { parameter } from "../state/location";
import type { Workspace } from "../state/workspace";
import type { View } from "./plugin";

const chosen = parameter("view");

export function availableViews(workspace: Workspace): (View & { id: string })[] {
  const modules = import.meta.glob<{ view: View }>("./*/view.tsx", { eager: true });
  return Object.entries(modules)
    .map(([path, { view }]) => ({ ...view, id: path.split("/")[1] }))
    .filter(
      (view) => (workspace.source.live || view.offline) && (view.available?.(workspace) ?? true),
    )
    .sort((a, b) => a.order - b.order);
}

/** The views that have a tab, and the open one. */
export function tabs(workspace: Workspace) {
  const all = availableViews(workspace).filter((view) => view.Component);
  return { all, open: all.find(({ id }) => id === chosen.value) ?? all[0] };
}
