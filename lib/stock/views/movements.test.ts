import { expect, it } from "vitest";
import { FIGURES, roundingOf } from "./movements";

it("says by how much the rounded figures miss, in each currency's own places", () => {
  const values = { opening: "0.0040", received: "10.0040", sold: "0.0010", revalued: "-0.0004", closing: "10.0066" };
  const figures = Object.fromEntries(FIGURES.map((name) => [name, { value: values[name] ?? "0" }]));
  expect(["USD", "IDR", "JPY", "IQD", "CLF"].map((currency) => roundingOf(figures, currency))).toEqual([
    100n,
    100n,
    0n,
    0n,
    0n,
  ]);
});
