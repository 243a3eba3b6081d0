// Each way to flush meets the same edit of each column, from the same rows and with the same log entry.

import { getTableColumns, getTableName } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openTestContext } from "../../../test/context";
import { openShards } from "../../../test/second-server";
import { linesOf, openTrader } from "../../../test/trader";
import { run, withConnection } from "../../db/driver/plain-mysql";
import { skus } from "../../db/schema/catalogue";
import { deliveries } from "../../db/schema/deliveries";
import { shopLocations } from "../../db/schema/locations";
import { operations, orders } from "../../db/schema/orders";
import { saleBuyers, sales } from "../../db/schema/sales";
import { checkpoints } from "../../db/schema/shards";
import { skuNames } from "../../db/schema/sku-names";
import { MoveStock, PlaceOrder } from "../../stock/commands";
import { Receipt } from "../../stock/commands/deliveries";
import { type LogEntry, parseEntry } from "../protocol/log";
import { moveStock, nameSku, receiveDelivery, reserve } from "../protocol/operations";
import { RECORD_MODULES } from "../records";
import type { Shard } from "../shard";
import { flush, flushInOneTrip, LastFlush } from "./flush";
import { flushTogether } from "./joint-flushes";

const order = (id, rest = {}) => reserve(PlaceOrder.parse({ id, lines: linesOf({ A: 1 }), ...rest }));
const move = (id) => moveStock(MoveStock.parse({ id, from: "main", to: "back", lines: linesOf({ A: 1 }) }));
const inSale = (shop) => shop.schedule({ id: "drop", sku: "A", quota: 50, perBuyerLimit: 5, exclusive: true });

/**
 * `first` is flushed, so that the row exists and the server knows it. `next` is the entry that meets the edit. An edit of
 * any column must be refused, unless `exempt` names it. `edits` has the new value where the column's type does not give one.
 */
const CASES = {
  checkpoint: {
    table: checkpoints,
    first: order("first"),
    next: order("next"),
    takesOneTrip: true,
    edits: { shard: "shard + 100", lastAtMs: "last_at_ms + 1000" },
    // The token alone says whether an entry follows on. A flush goes on from whatever the others hold.
    exempt:
      "position loadPosition recentTokens rejected lastSeq lastAtMs rebuiltAtMs flushedOperations flushMicroseconds isLeaving",
  },
  sku: {
    table: skus,
    first: order("first"),
    next: order("next"),
    takesOneTrip: true,
    // The next order takes it down to 98.
    edits: {
      lowStockThreshold: "98",
      levels: `'{"main":7}'`,
      barcodes: "'[]'",
      cases: "'[]'",
      aliases: "'[]'",
      parts: "'[]'",
      preorder: "'{}'",
    },
    // An order changes none of these but `lastSeq`, which it sets anew.
    exempt:
      "code productId name lowStockThreshold firstSeq lastSeq levels unsellable incoming inTransit worth unitCost costedAtMs supplier barcodes cases aliases supplierCode packSize parts preorder",
  },
  sale: {
    table: sales,
    prepare: inSale,
    first: order("first", { buyer: "ann" }),
    next: order("next", { buyer: "bob" }),
    takesOneTrip: true,
    edits: { record: `REPLACE(record, '"quota":50', '"quota":60')` },
    // The log has none of these. A flush counts `version` up, and the worker compares it with Redis's.
    exempt: "refused version fingerprint",
  },
  allowance: {
    table: saleBuyers,
    prepare: inSale,
    first: order("first", { buyer: "ann" }),
    next: order("next", { buyer: "ann" }),
  },
  order: {
    table: orders,
    first: order("first"),
    next: { kind: "pay", orderId: "first" },
    edits: { status: "'cancelled'", lines: "REPLACE(`lines`, '1', '2')", steps: "'[]'", shipments: "'[]'" },
    // None of these says how many units the order holds.
    exempt: "seq fingerprint steps buyer saleId checkoutId createdAtMs expiresAtMs closedAtMs channel note shipments",
  },
  delivery: {
    table: deliveries,
    prepare: (shop) => shop.send("po", { A: 9 }, { to: "main", supplier: "Kiln" }),
    first: order("first"),
    next: receiveDelivery("po", Receipt.parse({ id: "next", lines: linesOf({ A: 1 }) })),
    edits: { status: "'closed'", record: `REPLACE(record, '"received":0', '"received":1')` },
    // They only serve an index.
    exempt: "seq status",
  },
  locations: {
    table: shopLocations,
    prepare: (shop) => shop.addLocation("back"),
    first: order("first"),
    next: move("next"),
    edits: { list: "REPLACE(list, 'true', 'false')" },
    // Only a change of the list itself counts it up.
    exempt: "version",
  },
  name: {
    table: skuNames,
    first: nameSku({ sku: "A", aliases: ["B"] }),
    next: nameSku({ sku: "A", aliases: [] }),
  },
  applied_id: {
    table: operations,
    prepare: (shop) => shop.addLocation("back"),
    first: move("first"),
    next: move("next"),
    // A flush only adds rows here.
    exempt: "shopId key fingerprint",
  },
};

function editOf(column): string {
  const name = `\`${column.name}\``;
  if (column.name === "shop_id") return "shop_id + 1000";
  if (column.dataType === "boolean") return `NOT ${name}`;
  if (/int|decimal/.test(column.getSQLType())) return `COALESCE(${name}, 0) + 1`;
  if (/^var/.test(column.getSQLType())) return `CONCAT('~', SUBSTRING(COALESCE(${name}, ''), 2))`;
  throw new Error(`Say how to edit ${name}.`);
}

const context = await openTestContext();
const { engine } = context;
const shards = await openShards(context);
afterAll(() => context.close());

const TABLES = [...Object.values(CASES).map(({ table }) => getTableName(table)), "ledger", "headlines"];
const REFUSED = "refused";

it("has a case for every kind of record", () => {
  expect(Object.keys(CASES).sort()).toEqual(["checkpoint", ...RECORD_MODULES.map(({ name }) => name)].sort());
});

describe.each(Object.keys(CASES))("%s", (name) => {
  const { table, prepare, first, next, takesOneTrip, edits = {}, exempt = "" } = CASES[name];
  let shop: Awaited<ReturnType<typeof openTrader>>;
  let shard: Shard;
  let firstEntries: LogEntry[];
  let entries: LogEntry[];
  let restoreRedis: () => Promise<void>;
  const connected = (work) => withConnection(shard.pool, work);
  const query = (...statements) => connected((connection) => run(connection, statements));
  const own = () => (table === checkpoints ? `shard = ${shard.number}` : `shop_id = ${shop.shop.id}`);

  async function decide(operation) {
    const batch = JSON.stringify([{ ...operation, shop: `${shop.shop.id}`, actor: "cli" }]);
    const [token, position, , , replies, text] = await shard.script("apply", crypto.randomUUID(), batch);
    if (text) return [parseEntry(position, token, text)];
    // Every id is new, so a look-up would find nothing.
    const stored = Object.fromEntries(JSON.parse(replies)[0].fields.map((field) => [field, false]));
    return decide({ ...operation, stored: { ...operation.stored, ...stored }, storedAt: position });
  }

  async function restore() {
    await restoreRedis();
    const copies = TABLES.flatMap((name) => [`DELETE FROM ${name}`, `INSERT INTO ${name} SELECT * FROM saved_${name}`]);
    await query("BEGIN", ...copies, "COMMIT");
  }

  beforeAll(async () => {
    shop = await openTrader(context, { A: 100 });
    await prepare?.(shop);
    ({ shard } = shards.get(shop.shop.shard));
    firstEntries = await decide(first);
    entries = await decide(next);
    restoreRedis = await shop.snapshot();
    await query(...TABLES.map((name) => `CREATE TABLE saved_${name} AS SELECT * FROM ${name}`));
    return async () => {
      await restore();
      await query(...TABLES.map((name) => `DROP TABLE saved_${name}`));
    };
  });

  /** Each gives something true if it has committed the entry. */
  const reading = (connection, last) =>
    flush(shard, connection, entries, last).then(
      ({ steps }) => steps > 0,
      () => run(connection, ["ROLLBACK"]).then(() => false),
    );
  const joint = (connection, last) =>
    flushTogether(engine.failures, connection, [{ shard: shard.number, entries, last }]);
  const oneTrip = (connection, last) => flushInOneTrip(shard, connection, entries, last);

  /** All that MySQL then holds. */
  async function outcome(way, edit?: string) {
    await restore();
    const last = new LastFlush();
    last.checkpoint = (await connected((connection) => flush(shard, connection, firstEntries, last))).checkpoint;
    if (edit) expect((await query(edit))[0].changedRows).toBeGreaterThan(0);
    if (!(await connected((connection) => way(connection, last)))) return REFUSED;
    const tables = await query(...TABLES.map((name) => `SELECT * FROM ${name}`));
    return tables.map((rows) => rows.map((row) => row.join(" ")));
  }

  it("commits the same rows in each way where nothing was edited", async () => {
    const expected = await outcome(reading);
    expect(expected).not.toBe(REFUSED);
    expect([await outcome(joint), await outcome(oneTrip)]).toEqual([expected, takesOneTrip ? expected : REFUSED]);
  });

  it.each(Object.entries(getTableColumns(table)))("treats an edit of %s alike in each way", async (field, column) => {
    const edit = `UPDATE ${getTableName(table)} SET \`${column.name}\` = ${edits[field] ?? editOf(column)} WHERE ${own()}`;
    const expected = await outcome(reading, edit);
    expect(expected === REFUSED).toBe(!exempt.split(" ").includes(field));
    expect(await outcome(joint, edit)).toEqual(expected);
    // It may also refuse an exempt edit, which the flush that reads then takes as above.
    const inOneTrip = await outcome(oneTrip, edit);
    if (inOneTrip !== REFUSED) expect(inOneTrip).toEqual(expected);
  });
});
