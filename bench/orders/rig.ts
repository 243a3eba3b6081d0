import { readFileSync } from "node:fs";
import { insertShop } from "../../lib/db/queries/shops";
import type { ShopRef } from "../../lib/engine/types";
import { Cleanup } from "../../lib/runtime/cleanup";
import { type OpenContext, openContext } from "../../lib/runtime/context";
import { withOwnConnection } from "../../lib/runtime/database";
import type { Databases } from "../../lib/runtime/further-databases";
import { createLog } from "../../lib/runtime/log";
import type { Context } from "../../lib/services/context";
import { createKey } from "../../lib/services/keys/create-key";
import { HOME, settingOf } from "../../lib/stock/installation/shards";
import type { Result } from "../../lib/stock/results";
import { keepGarbageYoung } from "../../lib/util/heap";
import { newProductId } from "../../lib/util/ids";
import { type Environment, type Stockade, startStockade } from "../../test/stockade";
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

/** One more, for a scenario with several. */
export async function addMysql({ cleanup }: Rig): Promise<ThrowawayStore> {
  const mysql = await startThrowawayMysql();
  cleanup.add(mysql.close);
  return mysql;
}

function open({ redis }: Rig, databases: Databases): Promise<OpenContext> {
  return openContext({ ...databases, redisUrl: redis.url, publicUrl: "", log: createLog("warn") });
}

/** For work before or after a measurement, which a context that stayed open would take part in. */
export async function withContext<Value>(
  rig: Rig,
  databases: Databases,
  work: (context: Context) => Promise<Value>,
): Promise<Value> {
  const { context, close } = await open(rig, databases);
  return work(context).finally(close);
}

/** A new installation on the rig's stores. */
export async function install(rig: Rig): Promise<Context> {
  const { context, close } = await open(rig, { databaseUrl: await createThrowawayDatabase(rig.mysql.url) });
  rig.cleanup.add(close);
  const [rows] = await context.home.$client.query({
    sql: "SELECT @@innodb_flush_log_at_trx_commit, @@sync_binlog, @@log_bin",
    rowsAsArray: true,
  });
  if (`${rows}` !== "1,1,1") throw new Error("MySQL does not sync every commit, so no figure would count.");
  return context;
}

export function settingsOf({ redis }: Rig, { databaseUrl, furtherDatabases }: Databases): Environment {
  const urls = Object.entries({ [HOME]: databaseUrl, ...furtherDatabases }).map(([name, url]) => [
    settingOf(name),
    url,
  ]);
  return { ...Object.fromEntries(urls), REDIS_URL: redis.url };
}

/** A real server. */
export async function serve(
  rig: Rig,
  databases: Databases,
  flags: string[] = [],
  settings: Environment = {},
): Promise<Stockade> {
  const server = await startStockade({ ...settingsOf(rig, databases), ...settings }, flags);
  rig.cleanup.add(() => server.stop());
  return server;
}

export async function keyOf(context: Context, shop: ShopRef): Promise<string> {
  return must(await createKey(context, { shop }, { name: "Benchmark", access: "write" })).apiKey;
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

export async function addSkus(
  { engine }: Pick<Context, "engine">,
  shop: ShopRef,
  codes: string[],
  actual: number,
): Promise<void> {
  const product = { name: "", productId: newProductId(), productName: "Benchmark" };
  must(await engine.createSkus({ shop, actor: "cli" }, { skus: codes.map((code) => ({ ...product, code, actual })) }));
}

/** The books must balance, and hold at least every unit that a caller was promised. */
export async function audit({ dbOf, engine }: Context, shops: ShopRef[], answeredUnits: number): Promise<void> {
  let units = 0;
  for (const shop of shops) {
    const { problems } = must(await engine.audit(shop));
    if (problems.length > 0) throw new Error(`The audit failed: ${JSON.stringify(problems[0])}`);
    const sql = `SELECT SUM(actual - available + waiting - earmarked) FROM skus WHERE shop_id = ${shop.id}`;
    units += Number(`${(await dbOf(shop).$client.query({ sql, rowsAsArray: true }))[0]}`);
  }
  if (units < answeredUnits) throw new Error(`MySQL holds ${units} of ${answeredUnits} answered units.`);
}

/** The last column of a query's first row. */
export function selectNumber(url: string, sql: string): Promise<number> {
  return withOwnConnection(url, async (connection) => {
    const [rows] = await connection.query({ sql, rowsAsArray: true });
    return Number((rows as unknown[][])[0]?.at(-1));
  });
}

/** That the server has been sent since its start. */
export function statementsOf({ url }: ThrowawayStore): Promise<number> {
  return selectNumber(url, "SHOW GLOBAL STATUS LIKE 'Questions'");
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
