import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader, traderFor } from "../../../test/trader";
import { ROWS_SEARCHED_AT_ONCE, readActivity } from "./read-activity";
import { readSkuLedger, SKU_ROWS_SEARCHED_AT_ONCE } from "./read-sku-ledger";

const DAY_MS = 86_400_000;
let context: TestContext;
let trader: Awaited<ReturnType<typeof openTrader>>;
let rows = [];

beforeAll(async () => {
  context = await openTestContext();
  trader = await openTrader(context, { "Mug-A": 500, CAP: 500 });
  const ann = traderFor(context, { ...trader.caller, actor: "user:ann@example.com" });
  const neighbour = await openTrader(context, { "Mug-A": 9 });
  for (let round = 0; round < 6; round++) {
    await trader.place(`o${round}`, { "mug-a": 1, CAP: 2 }, { paid: true });
    await ann.ship(`o${round}`, "s");
    await (round % 2 ? ann : trader).change([{ sku: "CAP", by: -1 }], undefined, { reason: "damaged" });
    await ann.change([{ sku: "CAP", by: 3 }], undefined, { reason: "received" });
    await neighbour.change([{ sku: "Mug-A", by: -1 }], undefined, { reason: "damaged" });
  }
  await traderFor(context, { ...trader.caller, actor: "key:it's? a \\" }).change([{ sku: "CAP", by: 1 }]);
  // Seven rows a day, with gaps in `seq` as a shop that shares its shard has.
  const before = (await trader.ledger())[0].seq - 1;
  await trader.query(
    "UPDATE ledger SET at_ms = FLOOR((seq - ?) / 7) * ?, seq = seq * 3 WHERE shop_id = ? ORDER BY seq DESC",
    [before, DAY_MS, trader.shop.id],
  );
  rows = (await trader.ledger()).toReversed();
});
afterAll(() => context.close());

async function readAll(filter) {
  const entries = [];
  let cursor: string | undefined;
  do {
    const page = await readActivity(context, trader.caller, { ...filter, cursor, limit: 4 });
    entries.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return entries;
}

const day = (number: number) => new Date(number * DAY_MS).toISOString();

it.each([
  [{}, 51],
  [{ actor: "user:ann@example.com" }, 21],
  [{ reason: "damaged" }, 6],
  [{ kind: "adjust" }, 13],
  [{ kind: "adjust", actor: "key:test" }, 3],
  [{ kind: "ship", reason: "damaged" }, 0],
  [{ actor: "user:ANN@example.com" }, 0],
  [{ kind: "adjust", actor: "key:it's? a \\" }, 1],
  [{ from: day(2), to: day(3) }, 14],
  [{ from: day(2), to: day(2), kind: "reserve" }, 2],
  [{ to: day(0) }, 6],
  [{ from: day(9) }, 0],
  [{ from: day(3), to: day(2) }, 0],
])("pages through exactly the rows that match %j", async (filter, count) => {
  const expected = rows.filter(
    (row) =>
      ["actor", "kind", "reason"].every((name) => !filter[name] || row[name] === filter[name]) &&
      !(row.at_ms < Date.parse(filter.from) || row.at_ms > Date.parse(filter.to)),
  );
  const entries = await readAll(filter);
  expect(entries.map(({ kind, sku, actual, available }) => [kind, sku.toLowerCase(), actual, available])).toEqual(
    expected.map((row) => [row.kind, row.sku_key, row.actual, row.available]),
  );
  expect(entries).toHaveLength(count);
});

it("names everyone who acted, whatever the filter, and each SKU as first typed", async () => {
  expect(await readActivity(context, trader.caller, { kind: "create" })).toMatchObject({
    actors: ["key:it's? a \\", "key:test", "user:ann@example.com"],
    items: [{ sku: "CAP" }, { sku: "Mug-A" }],
  });
});

it("gives one location's rows, also those from before the SKU had another", async () => {
  const shop = await openTrader(context, { A: 5 });
  await shop.addLocation("north");
  await shop.place("o", { A: 1 }, { paid: true });
  await shop.ship("o", "s");
  await context.engine.moveStock(shop.caller, {
    id: "m",
    from: "main",
    to: "north",
    lines: [{ sku: "A", quantity: 3 }],
  });
  const changes = async (filter) =>
    (await readActivity(context, shop.caller, filter)).items.map(({ unitsChange }) => unitsChange);
  expect(await changes({ location: "main" })).toEqual([-3, -1, 5]);
  expect(await changes({ location: "main", kind: "ship" })).toEqual([-1]);
  expect(await changes({ location: "north" })).toEqual([3]);
});

it.each([
  ["the shop's", readActivity, ROWS_SEARCHED_AT_ONCE],
  ["a SKU's", readSkuLedger, SKU_ROWS_SEARCHED_AT_ONCE],
])("searches %s long ledger for a location a stretch at a time, and meets each row once", async (_, read, atOnce) => {
  const shop = await openTrader(context, { A: 5 });
  await shop.query("DELETE FROM ledger WHERE shop_id = ?", [shop.shop.id]);
  await shop.query(
    `INSERT INTO ledger (shop_id, seq, step_seq, at_ms, kind, sku_key, quantity, actual_change, available_change, actual, available, actor, location)
      WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 299),
        numbers (n) AS (SELECT 300 * a.n + b.n + 1 FROM up a, up b)
      SELECT ?, n, n, 1, 'adjust', 'a', 0, 1, 1, n, n, 'cli', IF(n IN (1, 10, 11), 'north', NULL) FROM numbers WHERE n <= ?`,
    [shop.shop.id, atOnce + 10],
  );
  const page = async (query) => {
    const { items, nextCursor, roomLeft } = await read(context, shop.caller, { code: "A", limit: 4, ...query });
    return [items.map(({ actual }) => actual), nextCursor, roomLeft];
  };
  expect(await page({ location: "north" })).toEqual([[11], "11", 3]);
  expect(await page({ location: "north", cursor: "11" })).toEqual([[10, 1], null, undefined]);
  expect(await page({ location: "main", limit: 1 })).toEqual([[atOnce + 10], `${atOnce + 10}`, undefined]);
});
