/** The story in the address: where it began, and what was opened, in order. */

import { sendJson } from "../../data/api";
import { address, go, parameter } from "../../state/location";
import type { Workspace } from "../../state/workspace";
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
    const openings: Opening[] = [[first, false], ...readOpenings(opened.value)];
    const { preview } = await remembered([first], () => source.document(first, "", abort));
    const story: Story = { cards: [firstCard(preview)], steps: [] };
    for (const [id, backwards] of openings) {
      const parent = story.cards.find((card) => card.preview.id === id);
      if (!parent || stepOf(story, parent, backwards) || abort.aborted) continue;
      const shown = story.cards.map((card) => card.preview.row);
      const step = { id, backwards, popularity: column, shown };
      const turns = await remembered([step, selected], () =>
        sendJson<Turn[]>("POST", "story", step, selected),
      );
      const branches = branch(story.cards, parent, turns, backwards);
      story.cards.push(...branches);
      story.steps.push({ parent, backwards, branches });
    }
    return story;
  };
}

export function stepOf({ steps }: Story, card: Card, backwards: boolean) {
  return steps.find((step) => step.parent === card && step.backwards === backwards);
}
