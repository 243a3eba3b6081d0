import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { eventually } from "../../../test/chaos/eventually";
import { Wiretap } from "../../../test/chaos/wiretap";
import { freshDatabaseUrl, openTestContext, type TestContext } from "../../../test/context";
import { temporaryFolder } from "../../../test/throwaway-stores";
import { codeOf, openTrader, traderFor } from "../../../test/trader";
import { listTables } from "../../db/driver/migrate";
import { editSkus } from "../../services/catalogue/edit-skus";
import { withOwnConnection } from "../database";
import { restoreIntoEmpty } from "./restore";
import { writeBackup } from "./write";

let [folder, file] = ["", ""];
let context: TestContext;
let traders = [];

const checkOut = ({ engine }, id: string) =>
  engine.checkout({
    id,
    holdSeconds: 900,
    actor: "key:market",
    parts: traders.map(({ shop }) => ({ shop, lines: [{ sku: "A", quantity: 1 }] })),
  });

// The backup has a whole checkout, and one that is confirmed between its two shops' snapshots if it can be.
beforeAll(async () => {
  [folder, context] = await Promise.all([temporaryFolder(), openTestContext()]);
  file = join(folder, "several.backup");
  traders = [await openTrader(context, { A: 10 }), await openTrader(context, { A: 10 })];
  // Each database numbers these from 1.
  for (const { caller } of traders) await editSkus(context, caller, { skus: [{ code: "A", unitCost: "2" }] });
  for (let tries = 0; !(await checkOut(context, `whole${tries}`)).ok; ) tries++;
  // As a move that was cut short leaves them.
  const [east, west] = traders;
  const eastName = new URL(east.site().url).pathname.slice(1);
  for (const table of ["shops", "skus"]) await west.query(`INSERT INTO ${table} SELECT * FROM ${eastName}.${table}`);

  const wiretap = new Wiretap();
  const { databaseUrl, furtherDatabases } = context.databases;
  const tapped = { ...furtherDatabases, west: await wiretap.proxyMysql(0, furtherDatabases.west) };
  for (let tries = 0; ; tries++) {
    const catching = wiretap.catch({ store: "mysql", at: "unsent", pattern: /CONSISTENT SNAPSHOT/ }, 60_000);
    const writing = writeBackup({ databaseUrl, furtherDatabases: tapped }, file).catch(() => undefined);
    const between = await catching;
    let isAnswered = false;
    const half = checkOut(context, `half${tries}`).finally(() => {
      isAnswered = true;
    });
    const waiting = `SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'insert into \`checkouts%'`;
    await eventually(async () => isAnswered || (await context.home.execute(waiting))[0].length > 0);
    between.release();
    const [written, answer] = [await writing, await half];
    // A loaded machine can make either miss its deadline.
    if (written && answer.ok) break;
    await rm(file, { force: true });
    if (answer.ok) for (const [index, { id }] of answer.orders.entries()) await traders[index].cancel(id);
  }
  wiretap.close();
});
afterAll(() => context.close().finally(() => rm(folder, { recursive: true })));

it.each([
  ["one database", [], ["home", "home"]],
  ["several", ["west", "north"], ["home", "west"]],
])("restores into %s, with every checkout whole or not at all", async (_into, names, places) => {
  const furtherDatabases = {};
  for (const name of names) furtherDatabases[name] = await freshDatabaseUrl();
  const databaseUrl = await freshDatabaseUrl();
  const { placed } = await restoreIntoEmpty(databaseUrl, file, { furtherDatabases });
  expect(placed).toEqual({ east: places[0], west: places[1] });

  const restored = await openTestContext({ databaseUrl, furtherDatabases });
  onTestFinished(restored.close);
  restored.engine.startWorker();
  const own = traders.map(({ caller }) => traderFor(restored, caller));
  expect(own.map(({ site }) => site().name)).toEqual(places);
  await expect.poll(() => Promise.all(own.map(({ level }) => level("A")))).toEqual(["10/9", "10/9"]);
  for (const trader of own) {
    expect(await trader.query("SELECT * FROM unsettled_parts")).toEqual([]);
    expect(await trader.query(`SELECT unit_cost FROM cost_changes WHERE shop_id = ${trader.shop.id}`)).toHaveLength(1);
    expect([codeOf(await trader.place("new", { A: 1 })), await trader.problems()]).toEqual(["ok", []]);
  }
});

it("restores nothing where a further database is in use", async () => {
  const [databaseUrl, east] = [await freshDatabaseUrl(), await freshDatabaseUrl()];
  const furtherDatabases = { east, west: context.databases.furtherDatabases.west };
  await expect(restoreIntoEmpty(databaseUrl, file, { furtherDatabases })).rejects.toThrow(
    "needs DATABASE_URL_WEST to name an empty database",
  );
  for (const url of [databaseUrl, east]) expect(await withOwnConnection(url, listTables)).toEqual([]);
  expect(await traders[1].problems()).toEqual([]);
});

it("writes no backup that would lack a database", async () => {
  const { databaseUrl, furtherDatabases } = context.databases;
  const lacking = { databaseUrl, furtherDatabases: { east: furtherDatabases.east } };
  await expect(writeBackup(lacking, join(folder, "lacking.backup"))).rejects.toThrow("DATABASE_URL_WEST");
});
