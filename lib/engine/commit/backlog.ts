import { run, withConnection } from "../../db/plain-mysql";
import { shardKey } from "../protocol/keys";
import type { LogEntry } from "../protocol/wire";
import type { Shards } from "../shards";
import type { Backlog, ShopRef } from "../types";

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
