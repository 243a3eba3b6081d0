// A database that is copied or restored with MySQL's own tools, and a clock that is wrong for a while.
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { freshDatabaseUrl, openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, traderFor } from "../../../test/trader";
import { listTables } from "../../db/driver/migrate";
import { withOwnConnection } from "../../runtime/database";
import { readActivity } from "../../services/history/read-activity";
import { readEvents } from "../../services/history/read-events";
import { readStockChart } from "../../services/history/read-stock-chart";
import { DAY_MS } from "../../stock/limits";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext({ databaseUrl: await freshDatabaseUrl() });
});
afterAll(() => context.close());

/** Every table and row, as mysqldump has them. */
function copyDatabase(fromUrl, toUrl) {
  const from = new URL(fromUrl).pathname.slice(1);
  return withOwnConnection(toUrl, async (connection) => {
    await connection.query("SET foreign_key_checks = 0");
    for (const table of await withOwnConnection(fromUrl, listTables)) {
      await connection.query("CREATE TABLE IF NOT EXISTS ?? LIKE ??.??", [table, from, table]);
      await connection.query("DELETE FROM ??", [table]);
      await connection.query("INSERT INTO ?? SELECT * FROM ??.??", [table, from, table]);
    }
  });
}

it("keeps a copy on the same Redis apart from its original", async () => {
  const production = await openTrader(context, { A: 10 });
  const copyUrl = await freshDatabaseUrl();
  await copyDatabase(context.databaseUrl, copyUrl);
  const copy = await openTestContext({ databaseUrl: copyUrl });
  onTestFinished(() => copy.close());
  const staging = traderFor(copy, production.caller);

  await staging.place("rehearsal", { A: 9 });
  expect(codeOf(await production.place("real", { A: 2 }))).toBe("ok");
  expect([await production.level("A"), await staging.level("A")]).toEqual(["10/8", "10/1"]);
  expect([await production.status("rehearsal"), await production.rebuildCauses()]).toEqual([undefined, []]);
});

it.each(["goes on", "starts anew"])("needs nothing done to Redis after a restore, where the server %s", async (how) => {
  const before = await openTrader(context, { A: 3 });
  await before.place("kept", { A: 1 });
  const dumpUrl = await freshDatabaseUrl();
  await copyDatabase(context.databaseUrl, dumpUrl);
  await before.place("undone", { A: 2 });
  // Trims the log, as the worker does twice a second.
  await before.problems();
  const { nextCursor } = await readEvents(context, before, { after: "now", limit: 1 });
  await copyDatabase(dumpUrl, context.databaseUrl);

  const server = how === "goes on" ? context : await openTestContext({ databaseUrl: context.databaseUrl });
  if (server !== context) onTestFinished(() => server.close());
  const shop = traderFor(server, before.caller);
  if (server === context) {
    // The reader is the first to ask.
    expect(await readEvents(server, shop, { after: nextCursor, limit: 9 })).toMatchObject({
      ok: true,
      items: [],
      nextCursor,
    });
  }
  expect(codeOf(await shop.place("new", { A: 1 }))).toBe("ok");
  expect([await shop.level("A"), await shop.status("undone"), await shop.problems()]).toEqual(["3/1", undefined, []]);
  const { items } = await readEvents(server, shop, { after: nextCursor, limit: 9 });
  expect(items.map(({ type, orderId }) => `${type} ${orderId}`)).toEqual(["order.held new", "stock.changed new"]);
});

it("gives rows the true time once a clock that was a year ahead is right again, and finds them by date", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("before", { A: 1 });
  await shop.place("ahead", { A: 1 });
  const aheadMs = Date.now() + 365 * DAY_MS;
  await shop.query("UPDATE ledger SET at_ms = ? WHERE shop_id = ? AND order_id = 'ahead'", [aheadMs, shop.shop.id]);
  await shop.query("UPDATE checkpoints SET last_at_ms = ? WHERE shard = ?", [aheadMs, shop.shop.shard]);
  for (const id of ["after1", "after2", "after3"]) await shop.place(id, { A: 1 });
  expect((await shop.ledger()).at(-1).at_ms).toBeLessThanOrEqual(Date.now());

  const around = async (atMs, filter = {}) => {
    const [from, to] = [atMs - DAY_MS, atMs + DAY_MS].map((ms) => new Date(ms).toISOString());
    return (await readActivity(context, shop, { from, to, ...filter })).items.map(({ orderId }) => orderId);
  };
  expect(await around(Date.now())).toEqual(["after3", "after2", "after1", "before", null]);
  expect(await around(Date.now(), { kind: "reserve" })).toEqual(["after3", "after2", "after1", "before"]);
  expect(await around(aheadMs)).toEqual(["ahead"]);
  const { points } = await readStockChart(context, shop.caller, { code: "A", hours: 24 });
  expect([points[0].available, points.at(-1).available]).toEqual([10, 5]);
});
