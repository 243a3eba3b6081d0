import { describe, expect, it } from "vitest";
import { codeKeys, codeProblem, readCode } from "./codes";

describe("a cell's code", () => {
  it.each([
    [" MUG-1 ", "MUG-1"],
    ["'0017", "0017"],
    ["''7", "'7"],
    ["MUG-1\u200b", "MUG-1"],
    ["\u200e'0017", "0017"],
    ["MUG\u00ad-\u200d1\u2060", "MUG-1"],
    ["MUG\u00a02", "MUG 2"],
    ["杯\u3000红\u200c", "杯 红"],
    ["👩\u200d🚀", "👩\u200d🚀"],
    ["می\u200cز", "می\u200cز"],
  ])("%j is %j", (cell, code) => expect(readCode(cell)).toBe(code));

  it("is looked up as written first, then as it looks", () => {
    expect(codeKeys("'MUG\u00a02")).toEqual(["mug\u00a02", "mug 2"]);
    expect(codeKeys("MUG-1")).toEqual(["mug-1"]);
  });

  it.each([
    ["\u200b", "no_sku"],
    ["1.32063E+18", "ruined_code"],
    ["'1.32063E+18", undefined],
    ["A\u0007", "unprintable_code"],
    ["x".repeat(129), "long_code"],
    ["😀".repeat(128), undefined],
  ])("%j has the problem %s", (cell, kind) => expect(codeProblem(cell)?.kind).toBe(kind));
});
