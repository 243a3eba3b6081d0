// How the stores are doing.
import type { Cluster, Redis } from "ioredis";
import { shardKey } from "./keys";
import { run, withConnection } from "./mysql";
import type { Shards } from "./shards";
import type { Backlog, RedisClient, ShopRef, StoreHealth } from "./types";
import type { LogEntry } from "./wire";
import { within } from "./within";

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

export async function checkHealth({ redis, keyPrefix, shared }: Shards): Promise<StoreHealth> {
  const [redisMs, mysqlMs] = await Promise.all([
    // A write, since PING also succeeds on a Redis that is full or read-only, and on a cluster that is down.
    roundTripMs(() => redis.set(`${keyPrefix}health`, "", "PX", HEALTH_WAIT_MS)),
    roundTripMs(() => withConnection(shared.pool, (connection) => run(connection, ["SELECT 1"]))),
  ]);
  return { redisMs, mysqlMs };
}

export async function readBacklog({ redis, keyPrefix, shared }: Shards, shop: ShopRef): Promise<Backlog> {
  const [[row]] = await withConnection(shared.pool, (connection) =>
    run<[[Buffer][]]>(connection, [`SELECT position FROM checkpoints WHERE shard = ${shop.shard}`]),
  );
  const after = `${row?.[0] ?? ""}` || "0-0";
  const entries = await redis.xrange(shardKey(keyPrefix, shop.shard, "log"), `(${after}`, "+");
  const backlog: Backlog = { waiting: 0, oldestAgeMs: null };
  for (const [, [, , , text]] of entries) {
    if (!text) continue;
    const { atMs, steps }: LogEntry = JSON.parse(text);
    const own = steps.filter((step) => Number(step.shop) === shop.id).length;
    backlog.waiting += own;
    if (own > 0) backlog.oldestAgeMs ??= Math.max(0, Date.now() - atMs);
  }
  return backlog;
}
