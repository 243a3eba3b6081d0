import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { format, type PoolConnection } from "mysql2/promise";
import { run } from "../../db/plain-mysql";
import type { RebuildCause } from "../../stock/audit";
import { ORDER_STATUSES } from "../../stock/order";
import { type Checkpoint, startHistory } from "../commit/checkpoint";
import { packOrder } from "../commit/stored-orders";
import { fieldOf, type KeyName } from "../protocol/keys";
import type { SaleRecord } from "../protocol/wire";
import { KEEP_CLOSED_MS, type Shard } from "../shard";
import type { Caller } from "../types";
import { reconcile, recoverSkus } from "./reconcile";
import { addOpenUnits, type OpenUnits, orderPages, pages, skuPages } from "./shop-reader";

/** Two Redis primaries would otherwise have their servers rebuild against each other without end. */
const MIN_INTERVAL_MS = 1_000;
const KEEP_RECORDS_MS = 30 * 24 * 60 * 60 * 1000;

export interface RebuildRequest {
  cause: RebuildCause;
  /** Who asked for a repair. Their shop's whole ledger is summed, and the corrections are in their name. */
  repairer?: Caller;
}

/** Reloads the shard's keys from MySQL, and moves the locked checkpoint to the start of the new history. */
export async function rebuild(
  shard: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  { cause, repairer }: RebuildRequest,
): Promise<void> {
  const earlyMs = checkpoint.rebuiltAtMs + MIN_INTERVAL_MS - Date.now();
  if (earlyMs > 0) await sleep(Math.min(earlyMs, MIN_INTERVAL_MS));
  const startedAtMs = Date.now();
  // Comes before Redis is touched, so that a process that stalled and lost its lock fails here.
  const [shops] = await run<[[number][]]>(connection, [`SELECT id FROM shops WHERE shard = ${shard.number}`]);

  const load = new Load(shard);
  const position = await shard.script("load_begin", load.id);
  for (const [shopId] of shops) {
    const openUnits = await loadOrders(load, connection, shopId);
    const repairing = repairer?.shop.id === shopId ? repairer : undefined;
    const missing = await loadSkus(load, connection, shopId, { openUnits, checkpoint, repairing });
    if (missing.length > 0) {
      await run(connection, recoverSkus(shopId, missing));
      await loadSkus(load, connection, shopId, { openUnits, checkpoint, repairing });
    }
    await loadSales(load, connection, shopId);
  }
  await load.finish();

  startHistory(checkpoint, position, load.id);
  // A first load found nothing wrong, so it need not hold back the next rebuild.
  checkpoint.rebuiltAtMs = cause === "first_load" ? 0 : Date.now();
  const durationMs = Date.now() - startedAtMs;
  await run(connection, [
    format("REPLACE INTO rebuilds (shard, at_ms, cause, duration_ms) VALUES (?)", [
      [shard.number, startedAtMs, cause, durationMs],
    ]),
    `DELETE FROM rebuilds WHERE shard = ${shard.number} AND at_ms < ${startedAtMs - KEEP_RECORDS_MS}`,
  ]);
  shard.counters.rebuilds += 1;
  shard.log.info({ shard: shard.number, cause, durationMs }, "Loaded a shard from MySQL");
}

/** Sends chunks in order, each while MySQL is being read for the next. */
class Load {
  readonly id = randomBytes(20).toString("hex");
  private chunks = 0;
  private accepted: Promise<unknown> = Promise.resolve(1);

  constructor(private readonly shard: Shard) {}

  async add(command: "HSET" | "ZADD", key: KeyName, pairs: (string | number)[]): Promise<void> {
    if (pairs.length === 0) return;
    await this.confirm();
    this.chunks += 1;
    this.accepted = this.shard.script("load_chunk", this.id, this.chunks, command, key, pairs).catch((error) => error);
  }

  async finish(): Promise<void> {
    await this.confirm();
    this.accepted = this.shard.script("load_finish", this.id, this.chunks + 1);
    await this.confirm();
  }

  private async confirm(): Promise<void> {
    const reply = await this.accepted;
    if (reply !== 1) throw reply ?? new Error("Redis changed under a rebuild.");
  }
}

async function loadOrders(load: Load, connection: PoolConnection, shopId: number): Promise<OpenUnits> {
  const openUnits: OpenUnits = new Map();
  for (const status of ORDER_STATUSES) {
    const isOpen = status === "held" || status === "paid";
    for await (const rows of orderPages(connection, shopId, status, isOpen ? 0 : Date.now() - KEEP_CLOSED_MS)) {
      const records: string[] = [];
      const times: (string | number)[] = [];
      const unsettled: (string | number)[] = [];
      for (const row of rows) {
        const [, id, , , expiresAtMs, , , , , checkoutId, closedAtMs] = row;
        const field = fieldOf(shopId, `${id}`);
        const order = packOrder(row);
        records.push(field, JSON.stringify(order));
        if (isOpen) addOpenUnits(openUnits, order);
        if (status !== "paid") times.push(isOpen ? expiresAtMs : closedAtMs, field);
        if (checkoutId) unsettled.push(Date.now(), field);
      }
      await load.add("HSET", "orders", records);
      await load.add("ZADD", isOpen ? "due" : "closed", times);
      await load.add("ZADD", "unsettled", unsettled);
    }
  }
  return openUnits;
}

/** Gives the keys that open orders name and that no SKU has. */
async function loadSkus(
  load: Load,
  connection: PoolConnection,
  shopId: number,
  { openUnits, checkpoint, repairing }: { openUnits: OpenUnits; checkpoint: Checkpoint; repairing: Caller | undefined },
): Promise<string[]> {
  const missing = new Set(openUnits.keys());
  for await (const skus of skuPages(connection, shopId, repairing ? "sum" : "last_row")) {
    await run(connection, reconcile(shopId, skus, openUnits, checkpoint, repairing?.actor ?? "system"));
    const records: string[] = [];
    for (const { key, code, actual, available, held, version, archived } of skus) {
      missing.delete(key);
      records.push(fieldOf(shopId, key), JSON.stringify({ code, actual, available, held, version, archived }));
    }
    await load.add("HSET", "skus", records);
  }
  return [...missing];
}

type SaleRow = [Buffer, Buffer, number, number | null, number, number, number, number, number, Buffer];

async function loadSales(load: Load, connection: PoolConnection, shopId: number): Promise<void> {
  const selectSales = (last: SaleRow | undefined): string =>
    format(
      `SELECT id, sku_key, quota, per_buyer_limit, starts_at_ms, ends_at_ms, sold, paid, version, fingerprint
        FROM sales WHERE shop_id = ? AND id > ? ORDER BY id`,
      [shopId, last?.[0] ?? ""],
    );
  for await (const rows of pages(connection, selectSales)) {
    const records: string[] = [];
    for (const [id, sku, quota, limit, startsAtMs, endsAtMs, sold, paid, version, fingerprint] of rows) {
      const terms = { sku: `${sku}`, quota, perBuyerLimit: limit ?? 0, startsAtMs, endsAtMs };
      const sale: SaleRecord = { ...terms, sold, paid, version, fingerprint: `${fingerprint}` };
      records.push(fieldOf(shopId, `${id}`), JSON.stringify(sale));
      if (limit && endsAtMs > Date.now() - KEEP_CLOSED_MS) await loadBuyers(load, connection, shopId, `${id}`);
    }
    await load.add("HSET", "sales", records);
  }
}

async function loadBuyers(load: Load, connection: PoolConnection, shopId: number, saleId: string): Promise<void> {
  const select = (last: [Buffer, number] | undefined): string =>
    format("SELECT buyer, units FROM sale_buyers WHERE shop_id = ? AND sale_id = ? AND buyer > ? ORDER BY buyer", [
      shopId,
      saleId,
      last?.[0] ?? "",
    ]);
  for await (const rows of pages(connection, select)) {
    const records = rows.flatMap(([buyer, units]) => [fieldOf(shopId, `${saleId}\n${buyer}`), units]);
    await load.add("HSET", "buyers", records);
  }
}
