import { expect, test } from "vitest";
import { EVERYTHING, formatAddress, parseAddress, toParameters } from "./address";

test("an address survives the URL", () => {
  const address = {
    ...EVERYTHING,
    facets: '{"a=b":["&"]}',
    others: { view: "tree" },
    q: '+"a&b" #1 100% 図書館',
    cluster: 0,
    doc: "notes/a b.md#2",
  };
  expect(parseAddress(`#${formatAddress(address)}`)).toEqual(address);
});

test("selecting everything needs no parameter", () => {
  expect(toParameters(EVERYTHING)).toBe("");
});

test("a mangled address selects everything", () => {
  expect(parseAddress("#cluster=1.5x")).toEqual({ ...EVERYTHING, doc: null, others: {} });
});
