/** The saved selections and the columns, beside the map, and the timeline under it. */

import type { Atlas } from "../data/atlas";
import { SavedList } from "../selection/Saved";
import { useWorkspace } from "../state/workspace";
import { Categories } from "./Categories";
import { Histogram } from "./Histogram";
import "./facets.css";

const timeOf = ({ facets }: Atlas) => facets.find(({ kind }) => kind === "date");

export function Facets() {
  const { atlas, saved } = useWorkspace();
  const facets = atlas.facets.filter((facet) => facet !== timeOf(atlas));
  if (!facets.length && !saved.value.value?.length) return null;
  return (
    <div class="facets">
      <SavedList />
      {facets.map((facet) =>
        facet.kind === "category" ? (
          <Categories key={facet.column} facet={facet} />
        ) : (
          <Histogram key={facet.column} facet={facet} title={facet.column} />
        ),
      )}
    </div>
  );
}

export function Timeline() {
  const facet = timeOf(useWorkspace().atlas);
  if (!facet) return null;
  return (
    <aside class="timeline" aria-label="Timeline">
      <Histogram facet={facet} title={facet.column} />
    </aside>
  );
}
