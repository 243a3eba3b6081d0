import { getTableName, is } from "drizzle-orm";
import { MySqlTable } from "drizzle-orm/mysql-core";
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from "vitest";
import { MOVER, type Moment, Wiretap } from "../../../test/chaos/wiretap";
import { freshDatabaseUrl, openTestContext, type TestContext } from "../../../test/context";
import { IN_EVERY_DATABASE } from "../../../test/databases";
import { MARIADB_AT_HAND, ONLY_MARIADB, startThrowawayMysql } from "../../../test/throwaway-stores";
import { codeOf, openNeighbour, openTrader, times, traderFor } from "../../../test/trader";
import { listTables } from "../../db/driver/migrate";
import { HOME_TABLES, SHARD_TABLES } from "../../db/placement/tables";
import * as simulations from "../../db/schema/simulations";
import { withOwnConnection } from "../../runtime/database";
import { adopt } from "../../runtime/further-databases";
import { editSkus } from "../../services/catalogue/edit-skus";
import { readEvents } from "../../services/history/read-events";
import { importFile } from "../../services/imports/import-file";
import { rollUp } from "../../services/roll-ups/roll-up";
import { SOLD } from "../../services/roll-ups/sold";
import { moveShards } from "../../services/shards/move-shards";
import { takeLock } from "../../simulator/lock";
import { SIMULATION_SHARD } from "../../stock/installation/shards";
import { DEFAULT_WORKLOAD } from "../../stock/simulation";
import { SHAPES } from "./shape";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const otherThan = (name: string) => (name === "east" ? "west" : "east");
const ask = async (name: string, sql: string, server = context) =>
  (await server.placement.site(name).db.$client.query(sql))[0];

/** All that a database has of a shop, by table, read without the mover's own code. */
async function rowsOf(name: string, { id, shard }, server = context) {
  const tables = {};
  for (const table of SHARD_TABLES.map((each) => getTableName(each.table))) {
    const rows = await ask(name, `SELECT * FROM ${table}`, server);
    const own = rows.filter((row) => ("shop_id" in row ? row.shop_id === id : row.shard === shard));
    // A move adds a rebuild.
    if (own.length > 0 && !["rebuilds", "skipped_seqs"].includes(table)) tables[table] = own.map(JSON.stringify).sort();
  }
  return tables;
}

/** One of each kind of write. Every round also changes what the round before it made. */
async function trade(trader, round: number, server = context) {
  const results = [
    await trader.place(`paid${round}`, { A: 1, "é 中": 1 }, { paid: true, channel: "web", note: "it's \\ 100%" }),
    await trader.ship(`paid${round}`, `parcel${round}`),
    await trader.place(`held${round}`, { A: 1 }, { sale: "drop", buyer: "ann@example.com" }),
    await trader.cancel(`unknown${round}`),
    await trader.change([{ sku: "A", by: 5 }], `found${round}`),
    await trader.send(`PO${round}`, { A: 3 }, { supplier: "Acme", to: "main" }),
    await editSkus(server, trader.caller, {
      skus: [{ code: "A", unitCost: `${round + 1}`, barcodes: [`bar${round}`] }],
    }),
  ];
  if (round > 0) {
    results.push(await trader.cancel(`held${round - 1}`), await trader.receive(`PO${round - 1}`, `box${round}`));
  }
  expect(results.map(codeOf)).toEqual(results.map(() => "ok"));
}

async function openBusyShop(server = context) {
  const trader = await openTrader(server, { A: 1_000, "é 中": 1_000 });
  await trader.schedule({ id: "drop", sku: "A", quota: 500, perBuyerLimit: 100 });
  await trade(trader, 0, server);
  await importFile(server, trader.caller, { bytes: Buffer.from("sku,quantity\nNEW,4\n"), name: "a.csv", apply: true });
  await rollUp(server.dbOf(trader.shop), SOLD, trader.shop.id);
  return trader;
}

/** A second process, whose talk with MySQL can be stopped at any moment. */
async function openTapped(server = MOVER) {
  const wiretap = new Wiretap();
  const { databaseUrl, furtherDatabases } = context.databases;
  const tapped = await openTestContext({
    databaseUrl: await wiretap.proxyMysql(server, databaseUrl),
    furtherDatabases: {
      east: await wiretap.proxyMysql(server, furtherDatabases.east),
      west: await wiretap.proxyMysql(server, furtherDatabases.west),
    },
  });
  onTestFinished(() => tapped.close().finally(() => wiretap.close()));
  const stopAt = (at: Moment["at"], pattern: RegExp) =>
    wiretap.catch({ store: "mysql", at, pattern, ...(server === MOVER && { isMovers: true }) }, 60_000);
  return { tapped, stopAt };
}

const BEFORE_THE_LOCKS = /FROM shard_owners WHERE shard = \d+ FOR UPDATE/;
const GIVING_UP = /UPDATE shard_owners SET database_name/;

it("says of every table where it lives, and a moving one's key starts with its shop or shard", async () => {
  const template = Object.assign(new URL(inject("databaseUrl")), { pathname: "test_template" }).href;
  const throwaway = Object.values(simulations).filter((each) => is(each, MySqlTable) && !HOME_TABLES.includes(each));
  const placed = [...HOME_TABLES, ...throwaway, ...SHARD_TABLES.map(({ table }) => table)].map(getTableName);
  expect([...placed, ...IN_EVERY_DATABASE, "checkpoints", "move_changes"].sort()).toEqual(
    (await withOwnConnection(template, listTables)).sort(),
  );
  expect(SHAPES.filter(({ key }) => !["`shop_id`", "`shard`"].includes(key[0])).map(({ name }) => name)).toEqual([
    "shops",
  ]);
});

it("brings every row over and back, with what trade has changed since the copy", async () => {
  const trader = await openBusyShop();
  const [neighbour, stranger] = [await openNeighbour(context, trader, { B: 1 }), await openBusyShop()];
  const [from, to] = [trader.site().name, stranger.site().name];
  const strangers = await rowsOf(to, stranger.shop);
  const { nextCursor } = await readEvents(context, trader.caller, { after: "now", limit: 1 });

  const { tapped, stopAt } = await openTapped();
  const stopping = stopAt("unsent", BEFORE_THE_LOCKS);
  const moving = moveShards(tapped, { shards: [trader.shop.shard], to });
  const copied = await stopping;
  await trade(trader, 1);
  const late = await openNeighbour(context, trader, { C: 2 });
  const expected = await rowsOf(from, trader.shop);
  copied.release();
  expect((await moving).moved).toMatchObject([{ shard: trader.shop.shard, from }]);

  expect(await rowsOf(to, trader.shop)).toEqual(expected);
  expect(Object.keys(expected)).toEqual(
    expect.arrayContaining(["operations", "order_channels", "sale_buyers", "deliveries", "import_chunks", "sku_pace"]),
  );
  for (const each of [trader, neighbour, late]) expect(await rowsOf(from, each.shop)).toEqual({});
  expect(await rowsOf(to, stranger.shop)).toEqual(strangers);

  expect(codeOf(await trader.ship("paid0", "parcel0"))).toBe("replayed");
  expect(codeOf(await trader.place("held1", { A: 1 }, { sale: "drop", buyer: "ann@example.com" }))).toBe("replayed");
  await trade(trader, 2);
  expect([await neighbour.level("B"), await late.level("C")]).toEqual(["1/1", "2/2"]);
  await moveShards(context, { shards: [trader.shop.shard], to: from });
  await trade(trader, 3);

  const { items } = await readEvents(context, trader.caller, { after: nextCursor, limit: 1_000 });
  const shipped = items.filter(({ type }) => type === "order.shipped");
  expect(shipped.map((event) => event.orderId ?? event.order?.id)).toEqual(["paid1", "paid2", "paid3"]);
  expect(await trader.rebuildCauses()).toEqual(["moved", "moved"]);
  expect(await trader.problems()).toEqual([]);
});

it("takes the orders and edits that wait for the hand-over, each once", async () => {
  const trader = await openTrader(context, { A: 30 });
  const { tapped, stopAt } = await openTapped();
  const stopping = stopAt("unsent", GIVING_UP);
  const moving = moveShards(tapped, { shards: [trader.shop.shard], to: otherThan(trader.site().name) });
  const locked = await stopping;
  const orders = times(30, (n) => trader.place(`o${n}`, { A: 1 }));
  await context.placement.look(trader.site());
  // More than a pool has connections.
  const edits = times(12, () => editSkus(context, trader.caller, { skus: [{ code: "A", name: "Edited" }] }));
  const waiting = "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE '%SHARE MODE'";
  await expect.poll(() => trader.query(waiting)).toHaveLength(2);
  locked.release();
  await moving;
  expect(new Set([...(await orders), ...(await edits)].map(codeOf))).toEqual(new Set(["ok"]));
  expect([await trader.level("A"), (await trader.row("A")).name]).toEqual(["30/0", "Edited"]);
});

it("reads again where a shard has left in the middle of a read", async () => {
  const trader = await openBusyShop();
  const { tapped, stopAt } = await openTapped(0);
  const stopping = stopAt("unsent", /still there/);
  const count = `SELECT COUNT(*) AS count FROM orders WHERE shop_id = ${trader.shop.id} /* still there */`;
  const reading = tapped.dbOf(trader.shop).execute(count);
  const held = await stopping;
  await moveShards(context, { shards: [trader.shop.shard], to: otherThan(trader.site().name) });
  held.release();
  expect((await reading)[0]).toEqual([{ count: 3 }]);
});

it("starts over when a repair has changed rows that were copied", async () => {
  const trader = await openBusyShop();
  await trader.query("UPDATE orders SET status = 'paid' WHERE shop_id = ? AND id = 'held0'", [trader.shop.id]);
  const { tapped, stopAt } = await openTapped();
  const stopping = stopAt("unsent", BEFORE_THE_LOCKS);
  const moving = moveShards(tapped, { shards: [trader.shop.shard], to: otherThan(trader.site().name) });
  const copied = await stopping;
  expect((await context.engine.repair(trader.caller)).problems).not.toEqual([]);
  copied.release();
  await moving;
  expect(await trader.problems()).toEqual([]);
  expect(await trader.status("held0")).toBe("held");
});

describe("a move that is cut short", () => {
  it.each([
    ["in the copy", "sent", /REPLACE INTO orders/, false],
    ["when the target has everything", "sent", /SET arrival = '/, false],
    ["once the source has given up", "sent", GIVING_UP, true],
    ["among the old rows", "sent", /DELETE ledger FROM/, true],
  ] as const)("%s leaves one owner, and goes on", async (_when, at, pattern, hasMoved) => {
    const trader = await openBusyShop();
    const [{ shard }, from] = [trader.shop, trader.site().name];
    const to = otherThan(from);
    const { tapped, stopAt } = await openTapped();
    const stopping = stopAt(at, pattern);
    const moving = moveShards(tapped, { shards: [shard], to }).catch((error) => error);
    (await stopping).cut();
    expect(await moving).toBeInstanceOf(Error);

    await trade(trader, 1);
    const checkpoints = (name) => ask(name, `SELECT shard FROM checkpoints WHERE shard = ${shard}`);
    expect([await checkpoints(from), await checkpoints(to)]).toEqual(hasMoved ? [[], [{ shard }]] : [[{ shard }], []]);

    const expected = await rowsOf(hasMoved ? to : from, trader.shop);
    // What the first run has copied is not taken on trust.
    if (!hasMoved) await ask(to, `UPDATE ledger SET note = 'damaged' WHERE shop_id = ${trader.shop.id} LIMIT 1`);
    await moveShards(context, { shards: [shard], to });
    expect([await rowsOf(from, trader.shop), await rowsOf(to, trader.shop)]).toEqual([{}, expected]);
  });

  it("is switched off by the worker, and called off by a move to where the shard is", async () => {
    const trader = await openBusyShop();
    const [{ shard }, from] = [trader.shop, trader.site().name];
    const { tapped, stopAt } = await openTapped();
    const stopping = stopAt("unsent", BEFORE_THE_LOCKS);
    const moving = moveShards(tapped, { shards: [shard], to: otherThan(from) }).catch((error) => error);
    const copied = await stopping;
    await expect(moveShards(context, { shards: [shard], to: from })).rejects.toThrow("Another move is under way");
    await trade(trader, 1);
    expect(await trader.query("SELECT 1 FROM move_changes")).not.toEqual([]);
    copied.cut();
    await moving;

    const server = await openTestContext(context.databases);
    onTestFinished(server.close);
    server.engine.startWorker();
    const traces = `SELECT 1 FROM move_changes UNION SELECT 1 FROM checkpoints WHERE is_leaving
      UNION SELECT 1 FROM shard_owners WHERE moving_to IS NOT NULL`;
    await expect.poll(() => trader.query(traces)).toEqual([]);
    expect((await moveShards(context, { shards: [shard], to: from })).moved).toEqual([]);
    expect(await rowsOf(otherThan(from), trader.shop)).toEqual({});
    expect(await trader.problems()).toEqual([]);
  });
});

it("hands nothing over when the target does not store what it was given", async () => {
  const trader = await openBusyShop();
  const [from, to] = [trader.site().name, otherThan(trader.site().name)];
  await ask(to, "CREATE TRIGGER spoil BEFORE INSERT ON sale_buyers FOR EACH ROW SET NEW.units = NEW.units + 1");
  onTestFinished(() => ask(to, "DROP TRIGGER spoil"));
  await expect(moveShards(context, { shards: [trader.shop.shard], to })).rejects.toThrow("sale_buyers differs");
  await trade(trader, 1);
  expect(trader.site().name).toBe(from);
});

it("tells the same edit of two rows from none", async () => {
  const { checksum } = SHAPES.find(({ name }) => name === "sale_buyers");
  const change = (units: number) =>
    `SELECT ${checksum} FROM (SELECT 1 AS shop_id, 's' AS sale_id, n AS buyer, ${units} AS units) AS buyers`;
  const changes = [];
  for (let buyer = 0; buyer < 1_000; buyer++) {
    changes.push(`CAST((${change(1)}) AS SIGNED) - CAST((${change(0)}) AS SIGNED)`.replaceAll(" n AS", ` ${buyer} AS`));
  }
  const [row] = await ask("east", `SELECT ${changes.map((each, index) => `${each} AS c${index}`)}`);
  // Two that are equal or opposite could cancel out. With a plain CRC32, dozens are.
  expect(new Set(Object.values(row).map(Math.abs)).size).toBe(1_000);
});

it("copies and deletes rows that are together larger than a packet", async () => {
  const trader = await openTrader(context, { A: 1 });
  const from = trader.site().name;
  await trader.query(`INSERT INTO import_chunks WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 35)
    SELECT ${trader.shop.id}, 'preview', n, 0, '', REPEAT('"', 1000000) FROM numbers`);
  await moveShards(context, { shards: [trader.shop.shard], to: otherThan(from) });
  const chunks = `SELECT COUNT(*) AS count FROM import_chunks WHERE shop_id = ${trader.shop.id}`;
  expect([await ask(from, chunks), await ask(otherThan(from), chunks)]).toEqual([[{ count: 0 }], [{ count: 35 }]]);
  await trader.query(`DELETE FROM import_chunks WHERE shop_id = ${trader.shop.id}`);
});

it("moves the simulation shard only between simulations, and the next one runs there", async () => {
  const plan = { ...DEFAULT_WORKLOAD, strategies: ["row-lock", "engine"], buyers: 20, stock: 5 };
  const lock = await takeLock(context.databaseUrl, 0);
  const move = () => moveShards(context, { shards: [SIMULATION_SHARD], to: "west" });
  await expect(move()).rejects.toThrow("A simulation is running");
  lock.release();
  expect((await move()).moved).toMatchObject([{ from: "east" }]);
  const { run, ended } = await context.simulator.start({ actor: "cli" }, plan);
  await ended;
  expect(run.heats.map(({ outcome }) => outcome.verdict)).toEqual(["exact", "exact"]);
});

it.runIf(MARIADB_AT_HAND)("moves from the one database of a MySQL to a new MariaDB, and back", async () => {
  const mariadb = await startThrowawayMysql(ONLY_MARIADB);
  const single = await openTestContext({
    databaseUrl: await freshDatabaseUrl(),
    furtherDatabases: { maria: mariadb.url },
  });
  onTestFinished(() => single.close().finally(mariadb.close));
  const trader = traderFor(single, (await openBusyShop(single)).caller);
  await adopt(single.placement, single.placement.site("maria"));
  for (const [round, to] of ["maria", "home"].entries()) {
    const before = await rowsOf(trader.site().name, trader.shop, single);
    await moveShards(single, { shards: [trader.shop.shard], to });
    expect(await rowsOf(to, trader.shop, single)).toEqual(before);
    await trade(trader, round + 1, single);
  }
  expect(await trader.problems()).toEqual([]);
});
