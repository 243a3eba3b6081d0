import { expect, it } from "vitest";
import { asFarAsAllowed } from "./delivery-mends";
import { doubtsAbout, FREE, splitArrival } from "./receiving";

const ordered = (quantity, unitCost?, received = 0) => ({ sku: "A", quantity, received, unitCost });
const WITH_FREE = [ordered(2, FREE), ordered(10, "6.0000")];

it.each([
  [{ quantity: 9 }, ["9 at 6"]],
  [{ quantity: 11 }, ["1 at 0", "10 at 6"]],
  [{ quantity: 15 }, ["2 at 0", "13 at 6"]],
  [{ quantity: 12, unitCost: "7.0000" }, ["2 at 0", "10 at 7"]],
  [{ quantity: 12, free: 0 }, ["12 at 6"]],
  [{ quantity: 5, free: 2, unitCost: FREE }, ["5 at 0"]],
  [{ quantity: 5, free: 2, damaged: 4 }, ["2 at 0, 1 damaged", "3 at 6, 3 damaged"]],
])("splits %o between the paid and the free", (arrival, expected) => {
  const lines = splitArrival(WITH_FREE, { damaged: 0, ...arrival });
  expect(
    lines.map(
      ({ quantity, unitCost, damaged }) => `${quantity} at ${Number(unitCost)}${damaged ? `, ${damaged} damaged` : ""}`,
    ),
  ).toEqual(expected);
});

it.each([
  [[ordered(40, "4.0000")], 1, "3.2000", []],
  [[ordered(40, "4.0000")], 48, "4.8000", []],
  [[ordered(40, "4.0000")], 49, "0.4000", ["quantity", "cost"]],
  [[ordered(40, "4.0000", 35)], 14, undefined, ["quantity"]],
  [[ordered(40)], 40, "900.0000", []],
  [[ordered(2, FREE)], 2, "1.0000", ["cost"]],
  [WITH_FREE, 12, FREE, ["cost"]],
])("doubts only what is more than a fifth from %o: %d at %s", (own, quantity, unitCost, kinds) => {
  expect(doubtsAbout(own, { quantity, damaged: 0, unitCost }).map(({ kind }) => kind)).toEqual(kinds);
});

// As [quantity, damaged]; what can be spared is [sound, damaged].
it.each([
  [
    [100, 0],
    [10, 0],
    [78, 0],
    [22, 0],
  ],
  [
    [100, 0],
    [10, 1],
    [70, 0],
    [31, 1],
  ],
  [
    [10, 0],
    [10, 5],
    [2, 0],
    [10, 2],
  ],
  [
    [10, 0],
    [8, 5],
    [2, 0],
    [10, 2],
  ],
  [
    [10, 5],
    [10, 0],
    [5, 1],
    [10, 4],
  ],
  [
    [10, 5],
    [0, 0],
    [3, 1],
    [6, 4],
  ],
  [
    [10, 5],
    [0, 0],
    [5, 5],
    [0, 0],
  ],
])(
  "takes a correction from %j towards %j, with %j to spare, to %j",
  (was, [quantity, damaged], [there, aside], expected) => {
    const change = { there: quantity - damaged - (was[0] - was[1]), aside: damaged - was[1] };
    const [line] = asFarAsAllowed([{ sku: "A", quantity, damaged }], change, { there, aside });
    expect([line.quantity, line.damaged]).toEqual(expected);
  },
);
