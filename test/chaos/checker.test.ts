import { expect, it } from "vitest";
import type { Books } from "./books";
import { check } from "./checker";
import type { Operation } from "./history";

const answered = (status: number, code?: string) => [{ server: 0, sentMs: 1, endedMs: 2, status, code }];
const units = (quantity: number) => ({ shopId: "1", path: "", lines: [{ sku: "A", quantity }] });

/** A shop that stocked `stock` units and sold 3. */
function soldThree(stock = 5): { history: Operation[]; books: Books } {
  const row = { shopId: "1", sku: "A", reference: null, actual: stock };
  const level = { actual: stock, available: stock - 3, held: 3 };
  return {
    history: [
      { kind: "create", ...units(stock), body: {}, attempts: answered(201) },
      { kind: "reserve", ...units(3), orderId: "o", body: { id: "o" }, attempts: answered(201) },
    ],
    books: {
      ledger: [
        {
          ...row,
          seq: 1,
          kind: "create",
          orderId: null,
          quantity: 0,
          actualChange: stock,
          availableChange: stock,
          available: stock,
        },
        {
          ...row,
          seq: 2,
          kind: "reserve",
          orderId: "o",
          quantity: 3,
          actualChange: 0,
          availableChange: -3,
          available: stock - 3,
        },
      ],
      orders: [{ shopId: "1", id: "o", status: "held", lines: '[["a",3,0,0,0]]' }],
      skus: [{ shopId: "1", sku: "A", ...level }],
      redis: new Map([["1 A", level]]),
      codes: new Map(),
      sales: [],
      amendments: [],
      problems: [],
      checkouts: [],
      holders: [{ shard: 0, databases: ["east"] }],
    },
  };
}

const rulesBroken = ({ history, books }) => [...new Set(check(history, books).map(({ rule }) => rule))];

it("passes sound books, and not those that sold more than there was", () => {
  expect(rulesBroken(soldThree())).toEqual([]);
  expect(rulesBroken(soldThree(2))).toEqual(["oversold"]);
});

it.each([
  ["lost", ({ books }) => books.ledger.pop()],
  ["applied twice", ({ books }) => books.ledger.push(books.ledger[1])],
  ["applied twice", ({ history }) => history[1].attempts.push(...answered(201))],
  ["never accepted", ({ history }) => history[1].attempts.splice(0, 1, ...answered(409, "insufficient_stock"))],
  ["never accepted", ({ books }) => books.orders.push({ shopId: "1", id: "checkout-1", status: "held", lines: "[]" })],
  ["unexplained", ({ books }) => Object.assign(books.orders[0], { status: "paid" })],
  ["unexplained", ({ books }) => Object.assign(books.ledger[1], { availableChange: -2 })],
  ["unexplained", ({ books }) => Object.assign(books.skus[0], { levels: '{"north":5}' })],
  ["unexplained", ({ books }) => Object.assign(books.skus[0], { incoming: 1 })],
  ["never accepted", ({ books }) => books.amendments.push({ shopId: "1", id: "a" })],
  ["stores differ", ({ books }) => books.redis.clear()],
  ["lost", ({ books }) => books.codes.set("1 A", ["A~1"])],
  ["in two databases", ({ books }) => books.holders[0].databases.push("west")],
  ["wrong answer", ({ history }) => history[1].attempts.push(...answered(409, "id_reused"))],
])("reports %s (%#)", (rule, tamper) => {
  const run = soldThree();
  tamper(run);
  expect(rulesBroken(run)).toContain(rule);
});
