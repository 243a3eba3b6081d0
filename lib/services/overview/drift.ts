import { and, desc, eq, gt, max, ne, notExists } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { ledger } from "../../db/schema/ledger";
import { repairs } from "../../db/schema/repairs";
import { rebuilds } from "../../db/schema/shards";
import { shops } from "../../db/schema/shops";
import type { Engine } from "../../engine/engine";
import type { ShopRef } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { Drift } from "../../stock/views/overview";
import { auditShop } from "../sync/audit-shop";
import { defineRead, NO_INPUT } from "../use-case";

/** An audit is used again for this many times as long as it took, so open overviews cost a large shop little. */
const REUSE_FACTOR = 20;

const latestAudits = new WeakMap<Engine, Map<number, { startedAtMs: number; drift: Promise<Result<Drift>> }>>();

/** How many problems the Sync page's audit finds. */
export const readDrift = defineRead(
  { input: NO_INPUT, role: "viewer", ownDeadline: true },
  async (context, { shop }): Promise<Result<Drift>> => {
    const { engine } = context;
    const db = context.dbOf(shop);
    const audits = latestAudits.get(engine) ?? new Map();
    latestAudits.set(engine, audits);
    const correctedAtMs = (await findLastCorrection(db, shop, 0)) ?? 0;
    const latest = audits.get(shop.id);
    if (latest && latest.startedAtMs > correctedAtMs) return latest.drift;

    const startedAtMs = Date.now();
    // It serves every open overview of the shop, so it does not stop when one of them goes.
    const drift = auditShop(context, { shop }).then((audit): Result<Drift> => {
      setTimeout(() => audits.delete(shop.id), audit.ok ? REUSE_FACTOR * (Date.now() - startedAtMs) : 0).unref();
      return audit.ok ? { ok: true, problems: audit.problems.length, checkedAtMs: startedAtMs } : audit;
    });
    audits.set(shop.id, { startedAtMs, drift });
    return drift;
  },
);

/** When Redis or MySQL last had to be put right, by the worker or by a person. */
export async function findLastCorrection(db: Database, shop: ShopRef, sinceMs: number): Promise<number | null> {
  const neighbours = db
    .select()
    .from(shops)
    .where(and(eq(shops.shard, shop.shard), ne(shops.id, shop.id)));
  const traces = await Promise.all([
    db
      .select({ atMs: ledger.atMs })
      .from(ledger, { forceIndex: "by_cause" })
      .where(and(eq(ledger.shopId, shop.id), eq(ledger.kind, "reconcile")))
      .orderBy(desc(ledger.seq))
      .limit(1),
    // A rebuild names only its shard, so it is this shop's only where no other can have caused it.
    db
      .select({ atMs: max(rebuilds.atMs) })
      .from(rebuilds)
      .innerJoin(shops, and(eq(shops.id, shop.id), gt(rebuilds.atMs, shops.createdAtMs)))
      .where(and(eq(rebuilds.shard, shop.shard), eq(rebuilds.cause, "numbers_differ"), notExists(neighbours))),
    db
      .select({ atMs: max(repairs.atMs) })
      .from(repairs)
      .where(and(eq(repairs.shopId, shop.id), gt(repairs.problemCount, 0))),
  ]);
  const lastMs = Math.max(...traces.map(([trace]) => trace?.atMs ?? 0));
  return lastMs > sinceMs ? lastMs : null;
}
