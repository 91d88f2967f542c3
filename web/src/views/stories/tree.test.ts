import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { branch, firstCard, formatGap, readOpenings } from "./tree";

const preview = { row: 0, id: "a", date: null, title: [], snippet: [] };

test("no two cards overlap, in whatever order a story is opened", () => {
  const random = randomLcg(1);
  const cards = [firstCard(preview)];
  for (let step = 0; step < 60; step++) {
    const parent = cards[Math.floor(random() * cards.length)];
    const turns = [1, 2, 3].slice(step % 3).map((days) => ({ ...cards[0], days }));
    cards.push(...branch(cards, parent, turns, parent.level < 0 || step === 0));
  }
  for (const card of cards) {
    const near = cards.filter(
      (it) => it.level === card.level && Math.abs(it.column - card.column) < 1,
    );
    expect(near).toHaveLength(1);
  }
});

test("a gap is told in a fitting unit", () => {
  expect([0.01, 1, -20, 800].map(formatGap)).toEqual([
    "14 minutes later",
    "1 day later",
    "3 weeks earlier",
    "2 years later",
  ]);
});

test("a damaged address opens nothing", () => {
  expect(["", "{", "7", "[7]"].flatMap(readOpenings)).toEqual([]);
});
