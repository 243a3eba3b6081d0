import { describe, expect, it } from "vitest";
import { provenMark, readCount } from "./counts";

describe("a count", () => {
  it.each([
    ["0", 0],
    ["007", 7],
    ["40.0", 40],
    ["40,0", 40],
    ["3.0000", 3],
    ["0.000", 0],
    ["1250.000", 1250],
    ["'12", 12],
    ["\u200e12\u200b", 12],
    ["1 250", 1250],
    ["1\u00a0250", 1250],
    ["1\u202f250,00", 1250],
    ["1'250", 1250],
    ["１２５０", 1250],
    ["1,250.00", 1250],
    ["1.250,00", 1250],
    ["1,250,000", 1_250_000],
    ["1,25,000", 125_000],
    ["1000000000", 1e9],
    ["", null],
    ["Not stocked", null],
  ])("%j is %j", (text, count) => expect(readCount(text)).toBe(count));

  it.each([
    ["-3", "negative"],
    ["−3", "negative"],
    ["(3)", "negative"],
    ["3-", "negative"],
    ["'-3", "negative"],
    ["2.5", "fraction"],
    ["2,5", "fraction"],
    ["0.500", "fraction"],
    ["10.10", "fraction"],
    [".5", "fraction"],
    ["1.250", "ambiguous"],
    ["1,250", "ambiguous"],
    ["3.000", "ambiguous"],
    ["+5", "signed"],
    ["1000000001", "too_big"],
    ["a few", "not_a_number"],
    ["1 2", "not_a_number"],
    ["0x10", "not_a_number"],
    ["1.25E+03", "not_a_number"],
    ["1.2.3", "not_a_number"],
    ["-", "not_a_number"],
    [".", "not_a_number"],
  ])("%j is refused as %s", (text, kind) => expect(readCount(text)).toMatchObject({ kind }));

  it("follows the file's decimal mark where it has two readings", () => {
    expect(readCount("1.250", ",")).toBe(1250);
    expect(readCount("1.250", ".")).toMatchObject({ kind: "fraction" });
    expect(readCount("3.000", ".")).toBe(3);
  });

  it("proves a decimal mark only if it is a whole number with one reading", () => {
    expect(["40,0", "1,250,000", "2.5", "1.250", "40"].map(provenMark)).toEqual([
      ",",
      ".",
      undefined,
      undefined,
      undefined,
    ]);
  });
});
