import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, onTestFinished } from "vitest";
import { Wiretap } from "../../../test/chaos/wiretap";
import { freshDatabaseUrl, openTestContext } from "../../../test/context";
import { temporaryFolder } from "../../../test/throwaway-stores";
import { codeOf, openTrader, traderFor } from "../../../test/trader";
import { migrateDatabase } from "../../db/driver/migrate";
import { editSkus } from "../../services/catalogue/edit-skus";
import { withOwnConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import { restoreIntoEmpty } from "./restore";
import { writeBackup } from "./write";

let folder: string;
let file: string;
let source: string;
const query = (url: string, sql: string, values?: unknown[]) =>
  withOwnConnection(url, async (connection) => (await connection.query(sql, values))[0] as Record<string, unknown>[]);

beforeEach(async () => {
  [folder, source] = await Promise.all([temporaryFolder(), freshDatabaseUrl()]);
  file = join(folder, "test.backup");
  await migrateDatabase(source, MIGRATIONS_FOLDER);
});
afterEach(() => rm(folder, { recursive: true }));

it("brings back every byte and digit, and names a table that is not its own", async () => {
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  await query(source, "INSERT INTO checkouts VALUES (?, 'aborted', '', 9007199254740993)", [everyByte]);
  await query(source, "CREATE TABLE visitors (id int) SELECT 1 AS id");
  await writeBackup({ databaseUrl: source }, file);

  const target = await freshDatabaseUrl();
  expect(await restoreIntoEmpty(target, file)).toMatchObject({ rows: 1, skippedTables: ["visitors"] });
  expect(await query(target, "SELECT id, CONCAT(decided_at_ms) AS digits FROM checkouts")).toEqual([
    { id: everyByte, digits: "9007199254740993" },
  ]);
  await expect(restoreIntoEmpty(target, file)).rejects.toThrow("an empty database");
});

it("brings back a SKU's cases, and their units in the index of barcodes", async () => {
  const cases = [{ barcode: "box", units: 12 }];
  const context = await openTestContext({ databaseUrl: source });
  await editSkus(context, (await openTrader(context, { A: 1 })).caller, { skus: [{ code: "A", cases }] });
  await context.close();
  await writeBackup({ databaseUrl: source }, file);

  const target = await freshDatabaseUrl();
  await restoreIntoEmpty(target, file);
  expect(await query(target, "SELECT cases, units FROM skus JOIN barcodes USING (shop_id, sku_key)")).toEqual([
    { cases: JSON.stringify(cases), units: 12 },
  ]);
});

it("brings back a bundle, and a queue whose units have come", async () => {
  const before = await openTestContext({ databaseUrl: source });
  const shop = await openTrader(before, { A: 0, B: 2, BOX: 0 });
  await shop.bundle("BOX", { B: 2 });
  await shop.takePreorders("A", 2);
  for (const id of ["first", "second"]) await shop.place(id, { A: 1 }, { preorder: true, paid: true });
  await shop.change([{ sku: "A", by: 1 }]);
  await before.close();
  await writeBackup({ databaseUrl: source }, file);

  const databaseUrl = await freshDatabaseUrl();
  await restoreIntoEmpty(databaseUrl, file);
  const after = await openTestContext({ databaseUrl });
  onTestFinished(() => after.close());
  const restored = traderFor(after, shop.caller);
  const results = [
    await restored.ship("second", "s"),
    await restored.ship("first", "s"),
    await restored.place("o", { BOX: 1 }),
  ];
  expect(results.map(codeOf)).toEqual(["order_waiting", "ok", "ok"]);
  expect([await restored.level("B"), await restored.problems()]).toEqual(["2/0", []]);
});

it("leaves no file when the connection is lost in mid-table", async () => {
  await query(
    source,
    `CREATE TABLE bulk (filler mediumtext) WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 20)
      SELECT REPEAT(IF(n <= 10, 'early', 'late'), 20000) AS filler FROM numbers`,
  );
  const wiretap = new Wiretap();
  onTestFinished(() => wiretap.close());
  const catching = wiretap.catch({ store: "mysql", at: "reply", pattern: /latelate/ }, 60_000);
  const outcome = writeBackup({ databaseUrl: await wiretap.proxyMysql(0, source) }, file).catch(
    (error) => error.message,
  );
  (await catching).cut();
  expect(await outcome).toContain("No backup was written");
  expect(await readdir(folder)).toEqual([]);
});
