// Keeps totals of a shop's ledger up to date when someone looks. A step is one transaction, so each row counts once.
import { and, eq, getTableName, gt, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { endOfStretch } from "../../db/queries/ledger/stretch";
import { firstSeqSince, type SeqRange } from "../../db/queries/ledger/times";
import type { demandCursors } from "../../db/schema/demand";
import type { soldCursors } from "../../db/schema/sold";
import type { ShopRef } from "../../engine/types";
import { within } from "../../util/within";
import type { Context } from "../context";

/** Small enough that orders on the same server barely wait for a step. */
const STEP_ROWS = 4_000;
/** Totals that were up to date this long ago are still fit to show. */
const FRESH_MS = 60_000;

/** It holds the lock on the shop's cursor. */
export interface RollUpStep {
  tx: MySql2Database;
  shopId: number;
  nowMs: number;
  maxRows: number;
}

export interface RollUp {
  cursors: typeof soldCursors | typeof demandCursors;
  /** Nothing earlier is ever shown. */
  oldestMs(nowMs: number): number;
  add(step: RollUpStep, rows: SeqRange): Promise<void>;
  /** Takes out some of what has grown too old, and answers whether there may be more. */
  forget(step: RollUpStep): Promise<boolean>;
}

const running = new WeakMap<Database, Map<string, Promise<boolean>>>();

/** Starts a roll-up, or joins the one under way. It goes on `counting` after a wait that runs out. */
export async function keepUp(
  { dbOf, log }: Context,
  totals: RollUp,
  shop: ShopRef,
  waitMs: number,
): Promise<{ isFit: boolean; counting: boolean }> {
  const db = dbOf(shop);
  const { cursors } = totals;
  const jobs = running.get(db) ?? new Map<string, Promise<boolean>>();
  const key = `${getTableName(cursors)} ${shop.id}`;
  const job =
    jobs.get(key) ??
    rollUp(db, totals, shop.id)
      .then(
        () => true,
        (error: Error) => {
          log.warn({ cause: String(error.cause ?? error) }, "Sales could not be counted");
          return false;
        },
      )
      .finally(() => jobs.delete(key));
  running.set(db, jobs.set(key, job));
  if (await within(waitMs, job)) return { isFit: true, counting: false };
  const fresh = and(eq(cursors.shopId, shop.id), gt(cursors.caughtUpAtMs, Date.now() - FRESH_MS));
  return { isFit: (await db.$count(cursors, fresh)) > 0, counting: true };
}

export async function rollUp(db: Database, totals: RollUp, shopId: number, maxRows = STEP_ROWS): Promise<void> {
  await skipOldHistory(db, totals, shopId);
  for (let more = true; more; ) {
    more = await db.transaction((tx) => takeStep(tx, totals, shopId, maxRows), { isolationLevel: "read committed" });
  }
}

/** Makes the shop's cursor if need be, and moves it past rows that are too old to be shown. */
async function skipOldHistory(db: Database, { cursors, oldestMs }: RollUp, shopId: number): Promise<void> {
  const fromMs = oldestMs(Date.now());
  const [cursor] = await db.select().from(cursors).where(eq(cursors.shopId, shopId));
  if (cursor && cursor.caughtUpAtMs >= fromMs) return;
  const lastSeq = Math.max((await firstSeqSince(db, shopId, fromMs)) - 1, 0);
  await db
    .insert(cursors)
    .values({ shopId, lastSeq })
    .onDuplicateKeyUpdate({ set: { lastSeq: sql`GREATEST(${cursors.lastSeq}, ${lastSeq})` } });
}

/** Answers whether there may be more to do. */
async function takeStep(tx: MySql2Database, totals: RollUp, shopId: number, maxRows: number): Promise<boolean> {
  const { cursors } = totals;
  const ofShop = eq(cursors.shopId, shopId);
  const [cursor] = await tx.select().from(cursors).where(ofShop).for("update");
  const step = { tx, shopId, nowMs: Date.now(), maxRows };
  const hasMoreAged = await totals.forget(step);
  const afterSeq = cursor?.lastSeq ?? 0;
  const { lastSeq, full } = await endOfStretch(tx, shopId, afterSeq, maxRows);
  if (lastSeq > afterSeq) await totals.add(step, [afterSeq + 1, lastSeq + 1]);
  const more = full || hasMoreAged;
  await tx
    .update(cursors)
    .set(more ? { lastSeq } : { lastSeq, caughtUpAtMs: step.nowMs })
    .where(ofShop);
  return more;
}

export async function runAll(tx: MySql2Database, statements: string[]): Promise<void> {
  for (const statement of statements) await tx.execute(sql.raw(statement));
}
