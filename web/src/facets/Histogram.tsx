/** Bars for the selected documents over the shape of all of them. A drag selects a range. */

import { bisectLeft, bisectRight, max } from "d3-array";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Facet } from "../data/types";
import { formatDocuments, formatNumber } from "../shell/format";
import { choices, choose } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { formatRange } from "./labels";
import { ticksOf } from "./ticks";

/** The first and last bin. */
type Span = [number, number];

export function Histogram({ facet, title }: { facet: Facet; title: string }) {
  const { column, edges, totals } = facet;
  const counts = useWorkspace().countsOf(facet);
  const plot = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(200);
  const [dragged, setDragged] = useState<Span | null>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  const bins = totals.length;
  const clamp = (bin: number) => Math.max(0, Math.min(bins - 1, bin));
  const range = choices.value.get(column)?.map(Number);
  const chosen: Span | undefined = range && [
    clamp(bisectRight(edges, range[0]) - 1),
    clamp(bisectLeft(edges, range[1]) - 1),
  ];
  const span = dragged ? (dragged.toSorted((a, b) => a - b) as Span) : chosen;
  const ticks = useMemo(
    () => ticksOf(facet, Math.max(2, width / (facet.kind === "date" ? 66 : 50))),
    [width],
  );

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    if (plot.current) observer.observe(plot.current);
    return () => observer.disconnect();
  }, []);

  const binAt = ({ offsetX }: PointerEvent) => clamp(Math.floor((offsetX / width) * bins));
  const select = ([first, last]: Span, options = {}) =>
    choose(column, [edges[first], edges[last + 1]], options);
  const percent = (bin: number) => `${(100 * bin) / bins}%`;

  function release(): void {
    if (!dragged || !span) return;
    // A click within the chosen range lets it go.
    if (chosen && span[0] === span[1] && chosen[0] <= span[0] && span[0] <= chosen[1])
      choose(column, []);
    else select(span);
    setDragged(null);
  }

  function press(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Backspace" || event.key === "Delete") choose(column, []);
    else if (!step || event.altKey || event.metaKey) return;
    else if (!chosen) select(step > 0 ? [0, 0] : [bins - 1, bins - 1]);
    else {
      const last = clamp(chosen[1] + step);
      const first = event.shiftKey
        ? Math.min(chosen[0], last)
        : clamp(chosen[0] + last - chosen[1]);
      select([first, last], { replace: true });
    }
    event.preventDefault();
  }

  const told = dragged ? span : pointed !== null ? [pointed, pointed] : span;
  const held = told && counts.slice(told[0], told[1] + 1).reduce((sum, count) => sum + count, 0);
  const caption =
    told &&
    `${formatRange(facet, edges[told[0]], edges[told[1] + 1])} · ${formatDocuments(held ?? 0)}`;
  return (
    <section class="histogram">
      <div class="panel-heading">
        <h2 class="clipped">{title}</h2>
        <span class="clipped">{caption ?? scaleOf(facet, max(counts) ?? 0)}</span>
      </div>
      <div
        ref={plot}
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={`Range of ${column}. Arrow keys move it, and with Shift resize it.`}
        aria-valuemin={0}
        aria-valuemax={bins - 1}
        aria-valuenow={span?.[0] ?? 0}
        aria-valuetext={caption ?? "All"}
        onPointerDown={(event) => {
          if (event.button) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragged([binAt(event), binAt(event)]);
        }}
        onPointerMove={(event) => {
          setPointed(binAt(event));
          setDragged((before) => before && [before[0], binAt(event)]);
        }}
        onPointerUp={release}
        onPointerCancel={() => setDragged(null)}
        onPointerLeave={() => setPointed(null)}
        onKeyDown={press}
      >
        {span && (
          <div
            class="brush"
            style={{ left: percent(span[0]), width: percent(span[1] - span[0] + 1) }}
          />
        )}
        <svg viewBox={`0 0 ${bins} 100`} preserveAspectRatio="none" aria-hidden="true">
          <path class="all" d={bars(totals, [0, bins], width)} />
          {span && <path class="outside" d={bars(counts, [0, bins], width)} />}
          <path d={bars(counts, span ?? [0, bins], width)} />
        </svg>
      </div>
      <div class="ticks" data-kind={facet.kind} aria-hidden="true">
        {ticks
          .filter(
            ({ at, label }) => facet.kind !== "date" || width * (1 - at / bins) > 6 * label.length,
          )
          .map(({ at, label }) => (
            <span
              key={at}
              style={{
                left: percent(at),
                translate: `${facet.kind === "date" || at / bins < 0.03 ? 0 : at / bins > 0.97 ? -100 : -50}%`,
              }}
            >
              {label}
            </span>
          ))}
      </div>
    </section>
  );
}

/** Scaled to the largest count. A bin with any document is high enough to see. */
function bars(counts: number[], [first, last]: Span, width: number): string {
  const most = max(counts) || 1;
  const gap = Math.min(0.2, counts.length / width);
  return counts
    .map((count, at) => {
      const height = Math.max(3, (100 * count) / most);
      const shown = count && first <= at && at <= last;
      return shown ? `M${at + gap / 2} 100v${-height}h${1 - gap}V100z` : "";
    })
    .join("");
}

function scaleOf({ kind, unit }: Facet, most: number): string {
  if (!most) return "None selected";
  return `Up to ${formatNumber(most)} ${kind === "date" ? `per ${unit}` : "a bar"}`;
}
