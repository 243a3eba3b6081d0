import type { PoolConnection } from "mysql2/promise";
import { IdsByShop, run, withConnection } from "../../db/plain-mysql";
import type { AuditProblem, AuditReport } from "../../stock/audit";
import { compareStores, type VersionedStock } from "../../stock/sku";
import type { Flusher } from "../commit/flusher";
import { packOrder } from "../commit/stored-orders";
import { readLiveSkus } from "../decide/live";
import { type Shard, WAIT_MS } from "../shard";
import type { LiveSku } from "../types";
import { addOpenUnits, OPEN_STATUSES, type OpenUnits, orderPages, type ShopSku, skuPages } from "./shop-reader";

interface Suspect {
  sku: ShopSku;
  live: LiveSku | undefined;
}

/** Checks one shop's books on a snapshot of MySQL, and Redis against them. Rejects where a store is away. */
export async function auditShop(shard: Shard, flusher: Flusher, shopId: number): Promise<AuditReport> {
  const problems: AuditProblem[] = [];
  const suspects: Suspect[] = [];
  let skusChecked = 0;
  await inSnapshot(shard, async (connection) => {
    const openUnits = await sumOpenOrders(connection, shopId);
    for await (const skus of skuPages(connection, shopId, "sum")) {
      skusChecked += skus.length;
      problems.push(...skus.flatMap((sku) => bookProblems(sku, openUnits)));
      suspects.push(...(await findSuspects(shard, flusher, shopId, skus)));
      for (const { key } of skus) openUnits.delete(key);
    }
    // These have lost their row altogether.
    for (const [sku, orders] of openUnits) {
      problems.push({ sku, kind: "orders_differ", mysql: { actual: 0, available: 0 }, held: 0, orders });
    }
  });
  return { problems: [...problems, ...(await confirmDrift(shard, flusher, shopId, suspects))], skusChecked };
}

/** The light half of an audit, for the worker: reads no orders and sums no ledger. */
export async function hasDrifted(shard: Shard, flusher: Flusher, shopId: number): Promise<boolean> {
  const suspects: Suspect[] = [];
  await withConnection(shard.pool, async (connection) => {
    for await (const skus of skuPages(connection, shopId, "last_row")) {
      suspects.push(...(await findSuspects(shard, flusher, shopId, skus)));
    }
  });
  return (await confirmDrift(shard, flusher, shopId, suspects)).length > 0;
}

function inSnapshot(shard: Shard, work: (connection: PoolConnection) => Promise<void>): Promise<void> {
  return withConnection(shard.pool, async (connection) => {
    const begin = ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT"];
    await run(connection, begin);
    await work(connection);
    await run(connection, ["COMMIT"]);
  });
}

async function sumOpenOrders(connection: PoolConnection, shopId: number): Promise<OpenUnits> {
  const units: OpenUnits = new Map();
  for (const status of OPEN_STATUSES) {
    for await (const rows of orderPages(connection, shopId, status)) {
      for (const row of rows) addOpenUnits(units, packOrder(row));
    }
  }
  return units;
}

function bookProblems({ key, code, actual, available, held, ledger }: ShopSku, openUnits: OpenUnits): AuditProblem[] {
  const about = { sku: code, mysql: { actual, available } };
  const orders = openUnits.get(key) ?? { pending: 0, held: 0 };
  const problems: AuditProblem[] = [];
  if (available < 0 || available > actual) problems.push({ ...about, kind: "out_of_range" });
  if (ledger.actual !== actual || ledger.available !== available) {
    problems.push({ ...about, kind: "ledger_differs", ledger });
  }
  if (orders.pending !== actual - available || orders.held !== held) {
    problems.push({ ...about, kind: "orders_differ", held, orders });
  }
  return problems;
}

async function findSuspects(shard: Shard, flusher: Flusher, shopId: number, skus: ShopSku[]): Promise<Suspect[]> {
  const keys = skus.map((sku) => sku.key);
  const live = await readLiveSkus(shard, flusher, shopId, keys, WAIT_MS);
  if (!live) throw new Error("Redis does not answer.");
  return skus
    .map((sku) => ({ sku, live: live.get(sku.key) }))
    .filter(({ sku, live }) => compareStores(live, sku) !== "agree" || live?.archived !== sku.archived);
}

const CONFIRMED_AT_ONCE = 1_000;

/** A change in flight reaches MySQL with the next flush. Drift is a difference that a flush leaves as it was. */
async function confirmDrift(
  shard: Shard,
  flusher: Flusher,
  shopId: number,
  suspects: Suspect[],
): Promise<AuditProblem[]> {
  if (suspects.length > 0 && !(await flusher.next())) throw new Error("The shard cannot be flushed.");
  const problems: AuditProblem[] = [];
  for (let first = 0; first < suspects.length; first += CONFIRMED_AT_ONCE) {
    const before = new Map(suspects.slice(first, first + CONFIRMED_AT_ONCE).map((each) => [each.sku.key, each]));
    const unmoved = await stillAtSameVersion(
      shard,
      shopId,
      [...before.values()].map(({ sku }) => sku),
    );
    for (const { sku, live } of await findSuspects(shard, flusher, shopId, unmoved)) {
      if (!isSame(live, before.get(sku.key)?.live)) continue;
      const redis = live ? { actual: live.actual, available: live.available } : null;
      const mysql = { actual: sku.actual, available: sku.available };
      problems.push({ sku: sku.code, kind: "stores_differ", redis, mysql });
    }
  }
  return problems;
}

async function stillAtSameVersion(shard: Shard, shopId: number, skus: ShopSku[]): Promise<ShopSku[]> {
  const keys = new IdsByShop();
  for (const { key } of skus) keys.add(`${shopId}`, key);
  const [rows] = await withConnection(shard.pool, (connection) =>
    run<[[Buffer, number][]]>(connection, [`SELECT sku_key, version FROM skus WHERE ${keys.match("sku_key")}`]),
  );
  const versions = new Map(rows.map(([key, version]) => [`${key}`, version]));
  return skus.filter(({ key, version }) => versions.get(key) === version);
}

function isSame(now: VersionedStock | undefined, before: VersionedStock | undefined): boolean {
  return JSON.stringify(now) === JSON.stringify(before);
}
