/** What is new or rising in a period. The period is the timeline's, and changes it. */

import { useComputed } from "@preact/signals";
import { getJson } from "../../data/api";
import { dateFormat } from "../../facets/labels";
import { formatDocuments, formatNumber } from "../../shell/format";
import { IconButton } from "../../shell/Icon";
import { Loaded, Notice } from "../../shell/Notice";
import { useResource } from "../../state/resource";
import { choices, choose } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { dateColumn, Toolbar } from "../following/Toolbar";
import { Undated } from "../following/Undated";
import type { View } from "../plugin";
import { DAY, periodOf, shifted, type Trends, timeOf } from "./period";
import { Rising } from "./Rising";
import "./trends.css";

const days = dateFormat({ dateStyle: "medium" });
const written = (time: number) => new Date(time).toISOString().slice(0, -1);

function TrendsView() {
  const column = dateColumn(useWorkspace().atlas);
  return column ? <Dated column={column} /> : <Undated what="Trends" />;
}

function Dated({ column }: { column: string }) {
  const { selection } = useWorkspace();
  const chosen = useComputed(() => choices.value.get(column)?.map(Number));
  const trends = useResource(async (abort) => {
    const [from, below] = chosen.value ?? [];
    const period = chosen.value && { since: written(from), until: written(below - 1) };
    return getJson<Trends>("trends", { ...selection.value, ...period }, abort);
  });
  const shown = trends.value.value;
  return (
    <div class="following trends">
      <Toolbar>{shown && <Period column={column} period={periodOf(shown)} />}</Toolbar>
      <Loaded resource={trends} what="The trends">
        {(it) => <Report trends={it} column={column} busy={trends.loading.value} />}
      </Loaded>
    </div>
  );
}

function Period({ column, period }: { column: string; period: number[] }) {
  const [from, below] = period;
  const day = (label: string, time: number, change: (time: number) => number[]) => (
    <label class="setting">
      <span>{label}</span>
      <input
        type="date"
        max="9999-12-31"
        value={written(time).slice(0, 10)}
        // A year is typed a digit at a time.
        onChange={({ currentTarget: { value, valueAsNumber } }) =>
          value >= "1000" && choose(column, change(valueAsNumber), { replace: true })
        }
      />
    </label>
  );
  return (
    <>
      <IconButton
        icon="left"
        label="Earlier period"
        onClick={() => choose(column, shifted(period, -1))}
      />
      <IconButton
        icon="right"
        label="Later period"
        onClick={() => choose(column, shifted(period, 1))}
      />
      {day("From", from, (time) => [time, Math.max(below, time + DAY)])}
      {day("To", below - 1, (time) => [Math.min(from, time), time + DAY])}
      <p>Or drag on the timeline</p>
    </>
  );
}

function Report({ trends, column, busy }: { trends: Trends; column: string; busy: boolean }) {
  const [from, below] = periodOf(trends);
  if (!trends.documents) return <Notice title="No document is in this period" />;
  if (!trends.baseline) {
    return (
      <Notice title="Nothing came before">Choose a later period, to have a comparison.</Notice>
    );
  }
  return (
    <div class="report" aria-busy={busy}>
      <header>
        <h2>{days.formatRange(from, below - 1)}</h2>
        <p>
          {formatDocuments(trends.documents)}, against the {formatNumber(trends.before)} before
          them, since {days.format(timeOf(trends.baseline))}.
        </p>
      </header>
      <Rising name="Phrases" rising={trends.phrases} trends={trends} column={column} />
      <Rising name="Clusters" rising={trends.clusters} trends={trends} column={column} />
    </div>
  );
}

export const view: View = { name: "Trends", order: 30, Component: TrendsView };
