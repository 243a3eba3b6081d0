// The record of runs, which every server reads and only the lock's holder writes.
import { and, desc, eq, isNotNull, isNull, lte, ne, type SQL } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { simulationRuns as runs } from "../db/schema/simulations";
import type { Actor } from "../stock/records/ledger";
import type { Plan, Run, RunSummary } from "../stock/simulation";

/** Per shop: so many comparisons, and as many flash sales. */
const KEPT_RUNS = 30;

const SUMMARY = { id: runs.id, status: runs.status, actor: runs.actor, startedAtMs: runs.startedAtMs, plan: runs.plan };

/** `key` is that of a flash sale's SKU. */
export async function insertRun(
  db: MySql2Database,
  shopId: number,
  actor: Actor,
  plan: Plan,
  key: string | null,
): Promise<Run> {
  const run = {
    status: "running",
    actor,
    startedAtMs: Date.now(),
    plan,
    heats: [],
    stopRequested: false,
  } satisfies Omit<Run, "id">;
  const [{ insertId }] = await db.insert(runs).values({ ...run, shopId, skuKey: key });

  const ofKind = and(eq(runs.shopId, shopId), key === null ? isNull(runs.skuKey) : isNotNull(runs.skuKey));
  const [old] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(ofKind)
    .orderBy(desc(runs.id))
    .limit(1)
    .offset(KEPT_RUNS);
  if (old) await db.delete(runs).where(and(ofKind, lte(runs.id, old.id)));
  return { ...run, id: insertId };
}

export async function saveRun(db: MySql2Database, { id, status, heats }: Run): Promise<{ stopRequested: boolean }> {
  await db.update(runs).set({ status, heats }).where(eq(runs.id, id));
  const [row] = await db.select({ stopRequested: runs.stopRequested }).from(runs).where(eq(runs.id, id));
  return row ?? { stopRequested: true };
}

export async function requestStop(db: MySql2Database, shopId: number, id: number): Promise<boolean> {
  const [{ affectedRows }] = await db
    .update(runs)
    .set({ stopRequested: true })
    .where(and(eq(runs.shopId, shopId), eq(runs.id, id)));
  return affectedRows > 0;
}

export async function anyRunning(db: MySql2Database): Promise<boolean> {
  return (await db.$count(runs, eq(runs.status, "running"))) > 0;
}

/** For the lock's holder, who knows that no run but its own can be alive. */
export async function markInterrupted(db: MySql2Database, exceptId = 0): Promise<void> {
  await db
    .update(runs)
    .set({ status: "interrupted" })
    .where(and(eq(runs.status, "running"), ne(runs.id, exceptId)));
}

export function findRun(db: MySql2Database, shopId: number, id: number): Promise<Run | undefined> {
  return latestWhere(db, shopId, eq(runs.id, id));
}

/** The latest flash sale on the SKU of that key or, without one, the latest comparison. */
export function findLatestRun(db: MySql2Database, shopId: number, key?: string): Promise<Run | undefined> {
  return latestWhere(db, shopId, key === undefined ? isNull(runs.skuKey) : eq(runs.skuKey, key));
}

export function listRuns(db: MySql2Database, shopId: number): Promise<RunSummary[]> {
  return db.select(SUMMARY).from(runs).where(eq(runs.shopId, shopId)).orderBy(desc(runs.id));
}

async function latestWhere(db: MySql2Database, shopId: number, condition: SQL): Promise<Run | undefined> {
  const [run] = await db
    .select({ ...SUMMARY, heats: runs.heats, stopRequested: runs.stopRequested })
    .from(runs)
    .where(and(eq(runs.shopId, shopId), condition))
    .orderBy(desc(runs.id))
    .limit(1);
  return run;
}
