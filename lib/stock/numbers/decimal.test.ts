import { expect, it } from "vitest";
import { costMark, plainAmount, readCost } from "./decimal";

it.each([
  ["4", "4.0000"],
  ["0", "0.0000"],
  [".5", "0.5000"],
  ["4,50", "4.5000"],
  ["0,125", "0.1250"],
  ["$1,250.00", "1250.0000"],
  ["1.250,5 €", "1250.5000"],
  ["１２．５元", "12.5000"],
  ["2.500000", "2.5000"],
  [" ", null],
  ["1,250", { kind: "ambiguous" }],
  ["1.250", { kind: "ambiguous" }],
  ["-4", { kind: "negative" }],
  ["($4.00)", { kind: "negative" }],
  ["0.12345", { kind: "too_precise" }],
  ["12345678901", { kind: "too_big" }],
  ["$", { kind: "not_a_number" }],
  ["4 each", { kind: "not_a_number" }],
])("reads the cost %j as %j", (text, cost) => {
  expect(readCost(text)).toEqual(cost);
});

it("lets other costs settle an ambiguous one, unless they disagree", () => {
  expect(readCost("1,250", costMark(["3", "1,250", "4,50"]))).toBe("1.2500");
  expect(readCost("1,250", costMark(["$4.50"]))).toBe("1250.0000");
  expect(costMark(["4,50", "4.50"])).toBeUndefined();
});

it("drops the zeros past two places", () => {
  expect(["4.0000", "0.1250", "10.1234"].map(plainAmount)).toEqual(["4.00", "0.125", "10.1234"]);
});
