// The backup of 0.2.0, with more of its kind of history, as that release wrote it.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import { booksOf, briefly, done, expectToAddUp, moment } from "../../../test/books";
import { openTestContext } from "../../../test/context";
import { shopOf } from "../../../test/shops";
import {
  createThrowawayDatabase,
  MARIADB_AT_HAND,
  ONLY_MARIADB,
  startThrowawayMysql,
} from "../../../test/throwaway-stores";
import { traderFor } from "../../../test/trader";
import { loadBackup } from "../../runtime/backup/load";
import { withOwnConnection } from "../../runtime/database";
import { PACKAGE_ROOT } from "../../runtime/paths";

/** A starts as 10 at 2. Then 100 come at 4, though they were ordered at 3, and 3 at 5 as ordered. */
async function addOldHistory(connection) {
  const [[{ last_seq, last_at_ms, shard }]] = await connection.query(
    "SELECT checkpoints.* FROM checkpoints JOIN shops USING (shard) WHERE id = 1",
  );
  const insert = (table, row) => connection.query("INSERT INTO ?? SET ?", [table, { shop_id: 1, ...row }]);
  const actor = "key:First key";
  let [seq, atMs, actual, version] = [last_seq, last_at_ms, 0, 0];
  const moments = [];
  const tick = () => {
    atMs += 10;
    moments.push(new Date(atMs + 5).toISOString());
  };
  const cost = (unit_cost) => insert("cost_changes", { sku_key: "a", at_ms: atMs, unit_cost, actor });
  async function row(kind, change, rest = {}) {
    [seq, actual, version] = [seq + 1, actual + change, version + 1];
    const numbers = {
      quantity: 0,
      actual_change: change,
      available_change: change,
      actual,
      available: actual,
      held: 0,
    };
    await insert("ledger", { seq, step_seq: seq, at_ms: atMs, kind, sku_key: "a", actor, ...numbers, ...rest });
  }
  async function buy(id, quantity, unitCost, average) {
    const lines = [{ sku: "a", quantity, received: 0, unitCost }];
    const delivery = {
      status: "open",
      version: 1,
      fingerprint: "f",
      createdAtMs: atMs,
      to: "main",
      supplier: "K",
      lines,
    };
    const record = { ...delivery, status: "closed", version: 2, lines: [{ ...lines[0], received: quantity }] };
    await insert("deliveries", { id, seq: seq + 1, status: "closed", record: JSON.stringify(record) });
    for (const [type, kind, change, facts] of [
      ["delivery.sent", "expect", 0, { delivery }],
      ["delivery.received", "receive", quantity, { closes: true }],
    ]) {
      const header = { seq: ++seq, at_ms: atMs, type, subject_id: id, actor, reference: change ? "r" : null };
      await insert("headlines", { ...header, facts: JSON.stringify({ lines: [["a", quantity]], ...facts }) });
      await row(kind, change, {
        step_seq: seq,
        quantity,
        reference: id,
        incoming_change: change ? -quantity : quantity,
      });
    }
    await cost(average);
  }
  for (const step of [
    () => row("create", 10),
    () => cost("2"),
    () => buy("typo", 100, "3.0000", "3.8182"),
    () => row("adjust", -5, { reason: "damaged" }),
    () => buy("right", 3, "5.0000", "3.8510"),
  ]) {
    tick();
    await step();
  }
  const numbers = { actual, available: actual, held: 0, archived: 0, version, first_seq: last_seq + 1, last_seq: seq };
  await insert("products", { id: "a", name: "A" });
  await insert("skus", { sku_key: "a", code: "A", product_id: "a", name: "", unit_cost: "3.8510", ...numbers });
  await connection.query("UPDATE checkpoints SET last_seq = ?, last_at_ms = ? WHERE shard = ?", [seq, atMs, shard]);
  return moments;
}

/** As 0.2.0 reported it: each SKU's units times its last cost by then. */
const reportedAt = (atMs) => `SELECT COALESCE(SUM(units * (SELECT unit_cost FROM cost_changes c
    WHERE c.shop_id = 1 AND c.sku_key = owned.sku_key AND c.at_ms <= ${atMs} ORDER BY id DESC LIMIT 1)), 0.0000) AS total
  FROM (SELECT sku_key, SUM(COALESCE(units_change, actual_change)
      + IF(kind IN ('send', 'arrive', 'send_back', 'lose'), incoming_change, 0)) AS units
    FROM ledger WHERE shop_id = 1 AND at_ms <= ${atMs} GROUP BY sku_key) owned`;

describe.each(MARIADB_AT_HAND ? ["MySQL", "MariaDB"] : ["MySQL"])("books of 0.2.0 on %s", (kind) => {
  let [own, context, shop, moments] = [];
  const reported = new Map();
  beforeAll(async () => {
    if (kind === "MariaDB") own = await startThrowawayMysql(ONLY_MARIADB);
    const databaseUrl = await createThrowawayDatabase(own?.url ?? inject("databaseUrl"));
    await loadBackup({ home: databaseUrl }, join(PACKAGE_ROOT, "test", "format-2", "stockade.backup"));
    await withOwnConnection(databaseUrl, async (connection) => {
      moments = await addOldHistory(connection);
      const [stamps] = await connection.query(
        "SELECT at_ms FROM ledger UNION SELECT at_ms FROM cost_changes ORDER BY 1",
      );
      for (const { at_ms } of stamps)
        reported.set(new Date(at_ms).toISOString(), (await connection.query(reportedAt(at_ms)))[0][0].total);
    });
    context = await openTestContext({ databaseUrl });
    shop = booksOf(context, traderFor(context, { shop: await shopOf(context, 1), actor: "cli" }));
  }, 400_000);
  afterAll(async () => {
    await context?.close();
    await own?.close();
  });
  const figuresOfA = async (from, to?) =>
    briefly((await shop.movements(from, to)).items.find(({ sku }) => sku === "A"));

  it("add up, with their receipts under received", async () => {
    expect(await shop.problems()).toEqual([]);
    expect(await figuresOfA(moments[0])).toEqual({
      opening: "10 null",
      received: "103 414.999",
      lost: "5 19.091",
      revalued: "0 20.00",
      closing: "108 415.908",
    });
  });

  it("are mended by correcting a receipt, which keeps the cost that it was booked at", async () => {
    const from = await moment();
    await done(shop.correct("typo", [{ sku: "A", quantity: 10 }]));
    expect(await figuresOfA(from)).toMatchObject({ received: "-90 -360.00", closing: "18 60.00" });
    await done(shop.correct("right", [{ sku: "A", quantity: 3, unitCost: "6" }]));
    await shop.sell("new", { A: 2 });
    expect((await shop.row("A")).worth).toBe("56.0000");
    expect(await shop.problems()).toEqual([]);
  });

  it("keep every value that was reported, and add up before and across the upgrade", async () => {
    await shop.setCost("MUG", "9");
    for (const [at, total] of reported) expect((await shop.valuation({ at })).total, at).toBe(total);
    const ends = [...[...reported.keys()].filter((_, index) => index % 3 === 0), await moment()];
    for (const [index, to] of ends.slice(1).entries()) await expectToAddUp(shop, ends[index], to);
    await expectToAddUp(shop, ends[0], ends.at(-1));
  });
});
