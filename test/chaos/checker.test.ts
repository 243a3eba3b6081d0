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
      definitions: [],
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

type Row = [kind: string, orderId: string | null, quantity: number, level: string, rest?: object];

/** Rows of the SKU A, which leave it at "actual/available". Only the ledger is true to them. */
function withRows(definition: object, rows: Row[]) {
  const run = soldThree();
  let [actualBefore, availableBefore] = [0, 0];
  run.books.definitions = [{ shopId: "1", sku: "A", seq: 0, ...definition }];
  run.books.ledger = rows.map(([kind, orderId, quantity, level, rest], index) => {
    const [actual, available] = level.split("/").map(Number);
    const changes = { actualChange: actual - actualBefore, availableChange: available - availableBefore };
    [actualBefore, availableBefore] = [actual, available];
    const place = { shopId: "1", sku: "A", seq: index + 1, step: index + 1, reference: null };
    return { ...place, kind, orderId, quantity, actual, available, ...changes, ...rest };
  });
  for (const id of ["x", "y"])
    run.history.push({
      kind: "reserve",
      ...units(1),
      orderId: id,
      body: { id, preorder: true },
      attempts: answered(201),
    });
  return run;
}

/** Those that name a row, and so owe nothing to the tables that `withRows` leaves as they were. */
const rulesBrokenByRows = ({ history, books }) => [
  ...new Set(check(history, books).flatMap(({ rule, detail }) => (detail.includes('"seq"') ? rule : []))),
];

/** X waits for 2 and then Y for 1, and 2 come. */
const QUEUE: Row[] = [
  ["reserve", "x", 2, "0/0", { waitingChange: 2 }],
  ["reserve", "y", 1, "0/0", { waitingChange: 1 }],
  ["adjust", null, 0, "2/0"],
];

it.each<[string, string[], object, Row[]]>([
  ["the oldest is filled", [], { limit: 3 }, [...QUEUE, ["fill", "x", 2, "2/0", { waitingChange: -2 }]]],
  ["a later one is filled", ["out of turn"], { limit: 3 }, [...QUEUE, ["fill", "y", 1, "2/0", { waitingChange: -1 }]]],
  ["a newcomer gets a unit", ["out of turn"], { limit: 3 }, [...QUEUE, ["reserve", "z", 1, "2/0"]]],
  [
    "units that come are on sale",
    ["available too soon", "unexplained"],
    { limit: 3 },
    [QUEUE[0], ["adjust", null, 0, "2/1"]],
  ],
  ["more wait than the limit", ["over the limit"], { limit: 2 }, QUEUE],
  ["as many wait as are owed", [], { limit: "incoming" }, [["expect", null, 3, "0/0"], ...QUEUE]],
  ["more wait than are owed", ["over the limit"], { limit: "incoming" }, [["expect", null, 2, "0/0"], ...QUEUE]],
  ["an order waits unasked", ["unexplained"], { limit: 3 }, [["reserve", "z", 1, "0/0", { waitingChange: 1 }]]],
  ["a cancellation keeps its place", ["unexplained"], { limit: 3 }, [...QUEUE, ["cancel", "y", 1, "2/0"]]],
])("judges a queue where %s", (_what, rules, definition, rows) => {
  expect(rulesBrokenByRows(withRows(definition, rows))).toEqual(rules);
});

it("holds a bundle's rows to the recipe that its order was placed by", () => {
  const broken = (reserved: number, cancelled: number) => {
    const one = { bundle: "BOX", bundles: 1 };
    const run = withRows({ sku: "BOX", parts: { A: 2 } }, [
      ["adjust", null, 0, "9/9"],
      ["reserve", "x", reserved, `9/${9 - reserved}`, one],
      ["cancel", "x", cancelled, `9/${9 - reserved + cancelled}`, one],
    ]);
    run.books.definitions.push({ shopId: "1", sku: "BOX", seq: 2.5, parts: { A: 1 } });
    return rulesBrokenByRows(run);
  };
  expect([broken(2, 2), broken(1, 1), broken(2, 1)]).toEqual([[], ["wrong parts"], ["wrong parts"]]);
});

it("wants each recipe that was accepted to be stored, and no other", () => {
  const run = soldThree();
  const body = { parts: [{ sku: "A", quantity: 2 }] };
  run.history.push({ kind: "define", shopId: "1", path: "/skus/BOX", lines: [], body, attempts: answered(200) });
  expect(rulesBroken(run)).toEqual(["lost"]);
  run.books.definitions.push({ shopId: "1", sku: "BOX", seq: 3, parts: { A: 2 } });
  expect(rulesBroken(run)).toEqual([]);
  run.books.definitions.push({ shopId: "1", sku: "BOX", seq: 4, parts: { A: 3 } });
  expect(rulesBroken(run)).toEqual(["never accepted"]);
});
