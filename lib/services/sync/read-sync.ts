import { and, desc, eq, gte } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import type { Shop } from "../../db/queries/shops";
import { skuOf } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { repairs } from "../../db/schema/repairs";
import { checkpoints, rebuilds } from "../../db/schema/shards";
import type { Result } from "../../stock/results";
import type { SyncHistory, SyncView } from "../../stock/views/sync";
import { checkInstallation } from "../shards/check-installation";
import { defineRead, NO_INPUT } from "../use-case";

const ROWS_SHOWN = 10;

/** Answers even while a store is away, since that is when people look. */
export const readSync = defineRead(
  { input: NO_INPUT, role: "viewer", ownDeadline: true },
  async (context, { shop }: { shop: Shop }): Promise<Result<SyncView>> => {
    const { engine, placement } = context;
    const { databases } = await checkInstallation(context);
    const { redisMs = null, mysqlMs = null } = databases.find(({ shards }) => shards.includes(shop.shard)) ?? {};
    const { movingTo } = placement.placeOf(shop.shard);
    const each = databases.map(({ name, shards, cause }) => ({ name, shards, cause }));
    const live = {
      redisMs,
      mysqlMs,
      placement: each.length > 1 ? { shard: shop.shard, movingTo, databases: each } : null,
    };
    if (mysqlMs === null) return { ok: true, ...live, backlog: null, history: null };
    const backlog = redisMs === null ? undefined : await engine.backlog(shop);
    const history = await readHistory(context.dbOf(shop), shop);
    return { ok: true, ...live, backlog: backlog?.ok ? backlog : null, history };
  },
);

async function readHistory(db: Database, shop: Shop): Promise<SyncHistory> {
  const { seq, atMs, actualChange, availableChange, actual, available, actor, note } = ledger;
  const [checkpoint] = await db.select().from(checkpoints).where(eq(checkpoints.shard, shop.shard));
  return {
    flush: checkpoint?.flushedOperations
      ? { operations: checkpoint.flushedOperations, ms: checkpoint.flushMicroseconds / 1000 }
      : null,
    rebuilds: await db
      .select({ atMs: rebuilds.atMs, cause: rebuilds.cause, durationMs: rebuilds.durationMs })
      .from(rebuilds)
      .where(and(eq(rebuilds.shard, shop.shard), gte(rebuilds.atMs, shop.createdAtMs)))
      .orderBy(desc(rebuilds.atMs))
      .limit(ROWS_SHOWN),
    reconciliations: await db
      .select({ seq, atMs, sku: skus.code, actualChange, availableChange, actual, available, actor, note })
      // Or MySQL may walk the whole ledger backwards in search of these rare rows.
      .from(ledger, { forceIndex: "by_cause" })
      .innerJoin(skus, skuOf(ledger))
      .where(and(eq(ledger.shopId, shop.id), eq(ledger.kind, "reconcile")))
      .orderBy(desc(seq))
      .limit(ROWS_SHOWN),
    repairs: await db
      .select()
      .from(repairs)
      .where(eq(repairs.shopId, shop.id))
      .orderBy(desc(repairs.id))
      .limit(ROWS_SHOWN),
  };
}
