import { expect, test } from "vitest";
import { fold, mark, parseQuery, score } from "./matching";

const texts = ["Grain exports rose", "Exports of grain", "Un Café à İzmir", "図書館で"].map(fold);
const found = (query: string) =>
  [...score(texts, parseQuery(query))].flatMap((value, row) => (value ? [row] : []));

test.each([
  ["export", [0, 1]],
  ["port", []],
  ['"grain exports"', [0]],
  ["grain -rose", [1]],
  ["+rose grain", [0]],
  ["CAFE", [2]],
  ["書館", [3]],
  ["(* c++", [2]],
])("%s finds %j", (query, rows) => expect(found(query)).toEqual(rows));

test("marks fall on the text as it was written", () => {
  const runs = mark("İzmir Café", parseQuery("cafe"));
  expect(runs.map(({ text }) => text)).toEqual(["İzmir ", "Café"]);
});
