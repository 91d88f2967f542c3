/** The story in the address: where it began, and what was opened, in order. */

import { send, sendJson } from "../../data/api";
import type { Told } from "../../data/exported";
import { address, go, parameter } from "../../state/location";
import type { Workspace } from "../../state/workspace";
import type { Format } from "../plugin";
import { branch, type Card, firstCard, type Opening, readOpenings, type Turn } from "./tree";

export const start = parameter("story");
export const popularity = parameter("popularity");
const opened = parameter("opened");

export interface Story {
  cards: Card[];
  /** What has been opened, with the branches that came of each. */
  steps: { parent: Card; backwards: boolean; branches: Card[] }[];
}

/** The search only served to find the article, and would hide most of what came of it. */
export function follow(id: string): void {
  const others = { ...address.peek().others, view: "stories", story: id, opened: "" };
  go({ q: "", mode: "", doc: null, others });
}

export function open(card: Card, backwards: boolean): void {
  const openings = [...readOpenings(opened.value), [card.preview.id, backwards]];
  opened.set(JSON.stringify(openings));
}

/** The story that an offline page holds. */
export const toldIn = ({ atlas }: Workspace) => atlas.facts.story as Told[] | undefined;

const openingsNow = (): Opening[] => [[start.value, false], ...readOpenings(opened.value)];

export const storyPage = ({ selection }: Workspace): Format => ({
  extension: "html",
  name: "This story",
  about: "One page to send, with the story as you opened it and only its articles",
  suffix: "-story",
  async make() {
    const story = { openings: openingsNow(), popularity: popularity.value || null };
    return (await send("POST", "story/page", story, selection.value)).blob();
  },
});

export async function retell({ source }: Workspace, told: Told[]): Promise<Story> {
  const previewOf = async (id: string) => (await source.document(id, "")).preview;
  const story: Story = { cards: [firstCard(await previewOf(told[0].id))], steps: [] };
  for (const { id, backwards, turns } of told) {
    const parent = cardOf(story, id);
    const shown = turns.map(async (turn) => ({ ...turn, preview: await previewOf(turn.id) }));
    if (parent) grow(story, parent, await Promise.all(shown), backwards);
  }
  return story;
}

/** Replays the openings. It remembers the answers, so that one more costs one request. */
export function storyLoader({ source, selection }: Workspace) {
  const answers = new Map<string, unknown>();
  async function remembered<T>(key: unknown[], ask: () => Promise<T>): Promise<T> {
    const text = JSON.stringify(key);
    if (!answers.has(text)) answers.set(text, await ask());
    return answers.get(text) as T;
  }

  return async (abort: AbortSignal): Promise<Story> => {
    const [first, selected, column] = [start.value, selection.value, popularity.value || null];
    const openings = openingsNow();
    const { preview } = await remembered([first], () => source.document(first, "", abort));
    const story: Story = { cards: [firstCard(preview)], steps: [] };
    for (const [id, backwards] of openings) {
      const parent = cardOf(story, id);
      if (!parent || stepOf(story, parent, backwards) || abort.aborted) continue;
      const shown = story.cards.map((card) => card.preview.row);
      const step = { id, backwards, popularity: column, shown };
      const turns = await remembered([step, selected], () =>
        sendJson<Turn[]>("POST", "story", step, selected),
      );
      grow(story, parent, turns, backwards);
    }
    return story;
  };
}

const cardOf = ({ cards }: Story, id: string) => cards.find(({ preview }) => preview.id === id);

function grow(story: Story, parent: Card, turns: Turn[], backwards: boolean): void {
  const branches = branch(story.cards, parent, turns, backwards);
  story.cards.push(...branches);
  story.steps.push({ parent, backwards, branches });
}

export function stepOf({ steps }: Story, card: Card, backwards: boolean) {
  return steps.find((step) => step.parent === card && step.backwards === backwards);
}
