import type { Cluster, Redis } from "ioredis";
import type { Pool } from "mysql2/promise";
import type { Logger } from "pino";
import { run, withConnection } from "../db/plain-mysql";
import { within } from "../util/within";
import type { RedisClient } from "./types";

export interface StoreHealth {
  /** Round trips in milliseconds; null where the store does not answer. */
  redisMs: number | null;
  mysqlMs: number | null;
}

interface Stores {
  redis: RedisClient;
  keyPrefix: string;
  pool: Pool;
  log: Logger;
}

const HEALTH_WAIT_MS = 2_000;

function primariesOf(redis: RedisClient): Redis[] {
  return redis.isCluster ? (redis as Cluster).nodes("master") : [redis as Redis];
}

/** An evicted key only costs a rebuild, but a Redis that keeps evicting would leave no time for anything else. */
export async function refuseEviction(redis: RedisClient): Promise<void> {
  for (const primary of primariesOf(redis)) {
    // Some hosted services withhold INFO, and then the policy is simply not known.
    const info = await primary.info("memory").catch(() => "");
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
    if (policy && policy !== "noeviction") {
      throw new Error(`Redis may evict stock (maxmemory-policy is ${policy}): set it to noeviction.`);
    }
  }
}

async function roundTripMs(work: () => Promise<unknown>): Promise<number | null> {
  const startedMs = performance.now();
  const timed = work().then(() => performance.now() - startedMs);
  return (await within(HEALTH_WAIT_MS, timed)) ?? null;
}

export async function checkHealth({ redis, keyPrefix, pool }: Stores): Promise<StoreHealth> {
  const [redisMs, mysqlMs] = await Promise.all([
    // A write, since PING also succeeds on a Redis that is full or read-only, and on a cluster that is down.
    roundTripMs(() => redis.set(`${keyPrefix}health`, "", "PX", HEALTH_WAIT_MS)),
    roundTripMs(() => withConnection(pool, (connection) => run(connection, ["SELECT 1"]))),
  ]);
  return { redisMs, mysqlMs };
}
