import { expect, test } from "vitest";
import { EVERYTHING, parseAddress, toParameters } from "./address";

test("an address survives the URL", () => {
  const address = { q: '+"a&b" #1 100% 図書館', cluster: 0, doc: "notes/a b.md#2" };
  expect(parseAddress(`#${toParameters(address)}`)).toEqual(address);
});

test("selecting everything needs no parameter", () => {
  expect(toParameters(EVERYTHING)).toBe("");
});

test("a mangled address selects everything", () => {
  expect(parseAddress("#cluster=1.5x&%%%")).toEqual({ ...EVERYTHING, doc: null });
});
