/** The tree of cards, with time running down the page. */

import { extent } from "d3-array";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toneStyle } from "../../colour/paint";
import { Marked } from "../../documents/Marked";
import { formatDate } from "../../shell/format";
import { Icon } from "../../shell/Icon";
import { go } from "../../state/location";
import { useWorkspace } from "../../state/workspace";
import { open, type Story, stepOf } from "./story";
import { type Card, formatGap } from "./tree";

// In pixels. Of siblings, a later one stands a little lower.
const [WIDTH, HEIGHT, ACROSS, DOWN, STAGGER] = [196, 164, 210, 244, 14];
const FIRST = { width: 380, height: 128 };

function boxOf({ column, level, rank, parent }: Card) {
  const { width, height } = parent ? { width: WIDTH, height: HEIGHT } : FIRST;
  const top = level * DOWN + rank * STAGGER - (level > 0 ? HEIGHT - FIRST.height : 0);
  return { left: column * ACROSS - width / 2, top, width, height };
}

/** From the bottom of the earlier card to the top of the later. */
function lineOf(card: Card, parent: Card): string {
  const [early, late] = card.level > 0 ? [parent, card] : [card, parent];
  const [from, to] = [boxOf(early), boxOf(late)];
  const [x, y, endX] = [early.column * ACROSS, from.top + from.height, late.column * ACROSS];
  const floor = to.top - late.rank * STAGGER;
  const middle = floor - 16 - 7 * (card.lane % 4);
  const turn = Math.sign(endX - x) * 14;
  if (!turn) return `M${x} ${y}V${to.top}`;
  const bend = `Q${x} ${middle} ${x + turn} ${middle}H${endX - turn}Q${endX} ${middle} ${endX} ${middle + 14}`;
  return `M${x} ${y}V${middle - 14}${bend}V${to.top}`;
}

export function Sheet({ story }: { story: Story }) {
  const { atlas, tones, openId } = useWorkspace();
  const { cards, steps } = story;
  const scroller = useRef<HTMLDivElement>(null);
  const [first = 0, last = 0] = extent([-1, 1, ...cards.map(({ column }) => column)]);
  const [highest = 0, lowest = 0] = extent(cards, ({ level }) => level);
  const origin = { x: (0.5 - first) * ACROSS, y: 44 - highest * DOWN };
  const size = { width: (last - first + 1) * ACROSS, height: (lowest - highest) * DOWN };

  // When the sheet grows to the left or upwards, it scrolls by as much, so nothing seems to move.
  const before = useRef(origin);
  useLayoutEffect(() => {
    scroller.current?.scrollBy(origin.x - before.current.x, origin.y - before.current.y);
    before.current = origin;
  }, [origin.x, origin.y]);
  const newest = steps.at(-1)?.branches ?? [];
  const begun = useRef(false);
  useLayoutEffect(() => {
    const sheet = scroller.current;
    if (!begun.current) {
      begun.current = true;
      if (sheet && size.width <= sheet.clientWidth) {
        sheet.scrollTo((sheet.scrollWidth - sheet.clientWidth) / 2, 0);
      }
      const inline = sheet?.scrollLeft ? "nearest" : "center";
      sheet?.querySelector(".first")?.scrollIntoView({ block: "nearest", inline });
      return;
    }
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const behavior = still ? "instant" : "smooth";
    sheet
      ?.querySelector(".newest")
      ?.scrollIntoView({ behavior, block: "nearest", inline: "nearest" });
  }, [steps.length]);

  const thread = new Set<Card>();
  let link = cards.find(({ preview }) => preview.id === openId.value) ?? null;
  for (; link; link = link.parent) thread.add(link);
  const toneOf = (card: Card) => toneStyle(tones.get(atlas.cluster[card.preview.row]));
  return (
    <div class="sheet" ref={scroller}>
      <div class="paper" style={{ "--width": `${size.width}px`, "--height": `${size.height}px` }}>
        <div class="origin" style={{ left: `${origin.x}px`, top: `${origin.y}px` }}>
          <svg aria-hidden="true">
            {cards.map(
              (card) =>
                card.parent && (
                  <path
                    key={card.preview.id}
                    class={thread.has(card) ? "thread" : ""}
                    d={lineOf(card, card.parent)}
                    style={toneOf(card)}
                  />
                ),
            )}
          </svg>
          <ol aria-label="Story">
            {cards.map((card) => (
              <li key={card.preview.id} style={{ ...toneOf(card), ...inPixels(boxOf(card)) }}>
                <Article card={card} story={story} />
              </li>
            ))}
          </ol>
          {newest.length > 0 && (
            <div
              class="newest"
              style={inPixels({ ...boxOf(newest[0]), width: newest.length * ACROSS - 14 })}
            />
          )}
        </div>
      </div>
    </div>
  );
}

const inPixels = (box: Record<string, number>) =>
  Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));

function Article({ card, story }: { card: Card; story: Story }) {
  const { openId, source } = useWorkspace();
  const { preview, words, days, documents, parent, level } = card;
  const ways = parent ? [level < 0] : [true, false];
  return (
    <>
      <button
        type="button"
        class={parent ? "article" : "article first"}
        data-id={preview.id}
        aria-current={openId.value === preview.id}
        onClick={() => {
          const branching = source.live && parent && !stepOf(story, card, level < 0);
          if (branching) open(card, level < 0);
          go({ doc: preview.id }, { replace: Boolean(branching) });
        }}
      >
        {parent && (
          <span class="way" dir="auto" title={words.join(", ")}>
            {words.join(" · ")}
          </span>
        )}
        <span class="text" dir="auto">
          {preview.title.length > 0 && (
            <b>
              <Marked runs={preview.title} />
            </b>
          )}
          <Marked runs={preview.snippet} />
        </span>
        <span class="when">
          {preview.date && <time dateTime={preview.date}>{formatDate(preview.date)}</time>}
          {parent && (
            <span title={`Related articles that go this way: ${documents}`}>{formatGap(days)}</span>
          )}
        </span>
      </button>
      {ways.map((backwards) => {
        const step = stepOf(story, card, backwards);
        const side = backwards ? "onward above" : "onward";
        if (step ? step.branches.length : !source.live) return null;
        return step ? (
          <span key={side} class={`${side} end`} role="status">
            {backwards ? "Nothing related came before" : "Nothing related followed"}
          </span>
        ) : (
          <button key={side} type="button" class={side} onClick={() => open(card, backwards)}>
            <Icon name="down" />
            {backwards ? "What led to this?" : "What came next?"}
          </button>
        );
      })}
    </>
  );
}
