/** The tree, with the root on the left. A branch stands as far left as its merge was late. */

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { toneStyle } from "../../colour/paint";
import { formatDocuments, formatNumber } from "../../shell/format";
import { go } from "../../state/location";
import { useSize } from "../structure/Parts";
import { above, type Branch, type Line, linesOf, opening } from "./lines";

const LINE = 24;
const MARGIN = 12;

interface Props {
  branches: Branch[];
  picked: number | null;
  /** The branch to bring into view, and all those to mark. */
  sought: number | null;
  marked: Set<number>;
  onPick(branch: Branch): void;
}

export function Tree({ branches, picked, sought, marked, onPick }: Props) {
  const root = branches[branches.length - 1];
  const { ref, width } = useSize<HTMLDivElement>();
  const start = useMemo(() => new Set(opening(branches, root.id, 14)), [branches]);
  const [changed, setOpen] = useState({ start, open: start });
  const open = changed.start === start ? changed.open : start;
  const reveal = (ids: number[]) => setOpen({ start, open: new Set([...open, ...ids]) });
  const toggle = ({ id }: Branch) => {
    if (open.has(id)) setOpen({ start, open: new Set([...open].filter((it) => it !== id)) });
    else reveal(opening(branches, id, 4));
  };

  const target = sought ?? picked;
  const lines = linesOf(branches, open);
  const places = new Map(lines.map(({ branch }, at) => [branch.id, at]));
  useLayoutEffect(() => {
    if (target !== null) reveal(above(branches, target));
  }, [target, branches]);
  useEffect(() => {
    const line = ref.current?.querySelector(`[data-branch="${target}"]`);
    line?.scrollIntoView({ block: sought === null ? "nearest" : "center" });
  }, [target, places.has(target ?? -1)]);

  const reach = Math.max(width - 250, width * 0.4);
  const x = ({ height }: Branch) => MARGIN + reach * (1 - Math.sqrt(height / (root.height || 1)));
  const y = (id: number) => LINE * ((places.get(id) ?? 0) + 0.5);
  const tone = ({ branch, before }: Line) => {
    const hue = (250 + (330 * (before + branch.size / 2)) / root.size) % 360;
    return toneStyle({ hue: branch.size > 0.6 * root.size ? null : hue, lift: 0 });
  };
  const chosen = lines[places.get(picked ?? -1) ?? -1];
  const inChosen = ({ branch, before }: Line) =>
    chosen && before >= chosen.before && before + branch.size <= chosen.before + chosen.branch.size;

  return (
    <div class="sheet">
      <div class="limbs" ref={ref}>
        <svg width={width} height={LINE * lines.length} aria-hidden="true">
          {lines.flatMap(({ branch }) =>
            (open.has(branch.id) ? branch.children : []).map((id) => (
              <path
                key={id}
                d={`M${x(branch)} ${y(branch.id)}V${y(id)}H${x(branches[id])}`}
                style={tone(lines[places.get(id) ?? 0])}
              />
            )),
          )}
        </svg>
        <ol aria-label="Branches">
          {lines.map((line) => {
            const { branch } = line;
            const { id, name, size, document } = branch;
            return (
              <li
                key={id}
                data-branch={id}
                class={inChosen(line) ? "within" : ""}
                aria-current={id === sought}
                style={{ ...tone(line), paddingLeft: `${x(branch) - MARGIN}px` }}
              >
                {branch.children.length ? (
                  <button
                    type="button"
                    class="joint"
                    aria-label={`Branch ${name}`}
                    aria-expanded={open.has(id)}
                    title={`Merged at ${branch.height.toFixed(3)}`}
                    onClick={() => toggle(branch)}
                  >
                    <span>{open.has(id) ? "−" : "+"}</span>
                  </button>
                ) : (
                  <span class="joint">
                    <span class="dot" />
                  </span>
                )}
                <button
                  type="button"
                  class={document === null ? "label" : "label document"}
                  aria-pressed={document === null ? id === picked : undefined}
                  title={document === null ? `Select its ${formatDocuments(size)}` : undefined}
                  onClick={() => (document === null ? onPick(branch) : go({ doc: document }))}
                >
                  <bdi class="clipped">{marked.has(id) ? <mark>{name}</mark> : name}</bdi>
                  {document === null && <span class="soft">{formatNumber(size)}</span>}
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
