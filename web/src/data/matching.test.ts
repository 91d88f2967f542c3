import { expect, test } from "vitest";
import { fold, mark, queryReader, score } from "./matching";

const texts = ["Grain exports rose", "Exports of grain", "Un Café à İzmir", "図書館で"].map(fold);
const inflections = [
  ["export", "exports"],
  ["grain", "grain"],
  ["rise", "rose", "rises"],
  ["of", "of"],
  ["cafe", "café"],
];
const parseQuery = queryReader(inflections, ["of"]);
const found = (query: string) =>
  [...score(texts, parseQuery(query))].flatMap((value, row) => (value ? [row] : []));

test.each([
  ["export", [0, 1]],
  ["exporting", [0, 1]],
  ["rises", [0]],
  ["gra", [0, 1]],
  ["rose of", [0]],
  ["of", [1]],
  ['"exports of" rose', [1]],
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
