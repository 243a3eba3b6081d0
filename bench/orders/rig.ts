import { readFileSync } from "node:fs";
import { insertShop } from "../../lib/db/queries/shops";
import type { ShopRef } from "../../lib/engine/types";
import { Cleanup } from "../../lib/runtime/cleanup";
import { openContext } from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import type { Context } from "../../lib/services/context";
import type { Result } from "../../lib/stock/results";
import { keepGarbageYoung } from "../../lib/util/heap";
import { newProductId } from "../../lib/util/ids";
import {
  createThrowawayDatabase,
  startThrowawayMysql,
  startThrowawayRedis,
  type ThrowawayStore,
} from "../../test/throwaway-stores";

// As a server does, so that contenders in this process run as they would there.
keepGarbageYoung();

export const HOT_SKU = "hot-sku";
export const PLENTY = 1_000_000_000;
export const CALLERS = 256;

/** One scenario's own MySQL and Redis, with the settings that `npm start` gives them. */
export interface Rig {
  mysql: ThrowawayStore;
  redis: ThrowawayStore;
  cleanup: Cleanup;
  seconds: number;
  rounds: number;
}

export async function withRig<Value>(
  options: Pick<Rig, "seconds" | "rounds">,
  work: (rig: Rig) => Promise<Value>,
): Promise<Value> {
  const cleanup = new Cleanup();
  try {
    const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
    cleanup.add(mysql.close);
    cleanup.add(redis.close);
    return await work({ ...options, mysql, redis, cleanup });
  } finally {
    await cleanup.run();
  }
}

/** A new installation on the rig's stores. */
export async function install(rig: Rig): Promise<Context> {
  const databaseUrl = await createThrowawayDatabase(rig.mysql.url);
  const log = createLog("warn");
  const { context, close } = await openContext({ databaseUrl, redisUrl: rig.redis.url, publicUrl: "", log });
  rig.cleanup.add(close);
  const [rows] = await context.home.$client.query({
    sql: "SELECT @@innodb_flush_log_at_trx_commit, @@sync_binlog, @@log_bin",
    rowsAsArray: true,
  });
  if (`${rows}` !== "1,1,1") throw new Error("MySQL does not sync every commit, so no figure would count.");
  return context;
}

export function must<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(`Stockade answered ${result.code}.`);
  return result;
}

export async function stockShop(context: Context, codes: string[], actual: number): Promise<ShopRef> {
  const shop = await insertShop(context, "Benchmark", "real");
  await addSkus(context, shop, codes, actual);
  return shop;
}

export async function addSkus({ engine }: Context, shop: ShopRef, codes: string[], actual: number): Promise<void> {
  const product = { name: "", productId: newProductId(), productName: "Benchmark" };
  must(await engine.createSkus({ shop, actor: "cli" }, { skus: codes.map((code) => ({ ...product, code, actual })) }));
}

/** The books must balance, and hold at least every unit that a caller was promised. */
export async function audit({ home, engine }: Context, shops: ShopRef[], answeredUnits: number): Promise<void> {
  for (const shop of shops) {
    const { problems } = must(await engine.audit(shop));
    if (problems.length > 0) throw new Error(`The audit failed: ${JSON.stringify(problems[0])}`);
  }
  const [rows] = await home.$client.query({ sql: "SELECT SUM(actual - available) FROM skus", rowsAsArray: true });
  if (Number(`${rows}`) < answeredUnits) throw new Error(`MySQL holds ${rows} of ${answeredUnits} answered units.`);
}

const MICROSECONDS_PER_TICK = 10_000;

export function cpuMicroseconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /, "")
    .split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_PER_TICK;
}

export function residentMb(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}
