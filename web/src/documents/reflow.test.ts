import { expect, test } from "vitest";
import { reflow } from "./reflow";

const LINE = "The harvest came in late this year, and the ships waited at the";
const flow = (text: string) => reflow([{ text, marked: false }])[0].text;

test("wrapped lines join, and marks stay on their words", () => {
  const runs = [`${LINE}\n`, "quay", ".\n  Then it rained."].map((text, at) => ({
    text,
    marked: at === 1,
  }));
  expect(reflow(runs).map(({ text }) => text)).toEqual([
    `${LINE} `,
    "quay",
    ".\n  Then it rained.",
  ]);
});

test.each([
  ["verse", "The ships wait\nat the quay"],
  ["paragraphs", `${LINE} ${LINE}\nquay`],
  ["a blank line", `${LINE}\n\nquay`],
  ["a list", `${LINE}\n- wheat\n${LINE}\n2. barley`],
  ["a table", `${LINE}    12\nbarley    14`],
])("%s: the breaks stay", (_, text) => {
  expect(flow(text)).toBe(text);
});
