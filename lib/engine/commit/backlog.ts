import { run, withConnection } from "../../db/driver/plain-mysql";
import { shardKey } from "../protocol/keys";
import type { LogEntry } from "../protocol/log";
import type { Stores } from "../shard";
import type { Backlog, ShopRef } from "../types";

export async function readBacklog({ redis, keyspace, pool }: Stores, shop: ShopRef): Promise<Backlog> {
  const [[row]] = await withConnection(pool, (connection) =>
    run<[[number][]]>(connection, [`SELECT log_position FROM checkpoints WHERE shard = ${shop.shard}`]),
  );
  const entries = await redis.xrange(shardKey(keyspace.prefix, shop.shard, "log"), (row?.[0] ?? 0) + 1, "+");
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
