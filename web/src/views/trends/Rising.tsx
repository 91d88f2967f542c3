/** A list of trends, each of which unfolds into its documents. */

import { useSignal } from "@preact/signals";
import { toneStyle } from "../../colour/paint";
import { Entry } from "../../documents/Entry";
import { formatDocuments } from "../../shell/format";
import type { Selection } from "../../state/address";
import { address, go } from "../../state/location";
import { useResource } from "../../state/resource";
import { choices, parts } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { periodOf, type Trend, type Trends } from "./period";

const EXAMPLES = 3;
const times = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 2 });

interface Props {
  trends: Trends;
  column: string;
}

export function Rising({ name, rising, ...props }: Props & { name: string; rising: Trend[] }) {
  const { tones } = useWorkspace();
  const unfolded = useSignal<string | null>(null);
  const { trends } = props;
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      {rising.length === 0 && <p>None is clearly rising.</p>}
      <ol>
        {rising.map((trend) => {
          const key = `${trend.cluster ?? trend.name} ${trends.since} ${trends.until}`;
          const lift = (trend.documents * trends.before) / (trend.before * trends.documents);
          return (
            <li key={key} style={trend.cluster === null ? {} : toneStyle(tones.get(trend.cluster))}>
              <button
                type="button"
                class="trend"
                aria-expanded={unfolded.value === key}
                onClick={() => {
                  unfolded.value = unfolded.value === key ? null : key;
                }}
              >
                <b class="clipped" dir="auto" title={trend.name}>
                  {trend.name}
                </b>
                <Bars shares={trend.shares} />
                <span class={trend.new ? "lift new" : "lift"}>
                  {trend.new ? "New" : trend.before ? `${times.format(lift)}×` : "Back"}
                </span>
                <small>{formatDocuments(trend.documents)}</small>
              </button>
              {unfolded.value === key && <Documents trend={trend} {...props} />}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Bars({ shares }: { shares: number[] }) {
  const most = Math.max(...shares);
  return (
    <svg viewBox={`0 0 ${5 * shares.length} 26`} aria-hidden="true">
      {shares.map((share, at) => {
        const height = 1 + (25 * share) / most;
        const now = 3 * at >= 2 * shares.length;
        return (
          <rect
            key={at}
            class={now ? "now" : ""}
            x={5 * at}
            y={26 - height}
            width="4"
            height={height}
          />
        );
      })}
    </svg>
  );
}

function Documents({ trend, trends, column }: Props & { trend: Trend }) {
  const { source, selection } = useWorkspace();

  /** The selection, narrowed to the trend and the period. */
  function own(): Selection {
    const facets = JSON.stringify({
      ...Object.fromEntries(choices.value),
      [column]: periodOf(trends),
    });
    const dated = { ...selection.value, facets };
    if (trend.cluster !== null) return { ...dated, cluster: trend.cluster };
    if (!dated.q) return { ...dated, q: `"${trend.name}"` };
    const [earlier = "", caption] = parts.value.get("phrase") ?? [];
    const phrase = [
      `${earlier} +"${trend.name}"`,
      caption ? `${caption} and ${trend.name}` : trend.name,
    ];
    return { ...dated, parts: JSON.stringify({ ...Object.fromEntries(parts.value), phrase }) };
  }

  const page = useResource((abort) => source.documents(own(), 0, abort));
  const showAll = () =>
    go({ ...own(), doc: null, others: { ...address.peek().others, view: "mosaic" } });
  return (
    <div class="examples">
      {page.error.value && <p role="alert">{page.error.value}</p>}
      <ol>
        {page.value.value?.documents.slice(0, EXAMPLES).map((preview) => (
          <Entry key={preview.id} preview={preview} />
        ))}
      </ol>
      <button type="button" class="link" onClick={showAll}>
        Select all {formatDocuments(trend.documents)}
      </button>
    </div>
  );
}
