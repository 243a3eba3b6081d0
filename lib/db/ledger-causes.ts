import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "./database";
import type { LedgerRow } from "./ledger";
import { ledger } from "./schema/ledger";

export type Cause = Pick<LedgerRow, "kind" | "reason" | "actor">;

/** Every combination that a shop's ledger holds. Grouping by the index's own prefix reads one entry for each. */
export function listCauses(db: Database, shopId: number): Promise<Cause[]> {
  return db
    .select({ kind: ledger.kind, reason: ledger.reason, actor: ledger.actor })
    .from(ledger, { forceIndex: "by_cause" })
    .where(eq(ledger.shopId, shopId))
    .groupBy(ledger.shopId, ledger.kind, ledger.reason, ledger.actor);
}

/** Merges the newest rows of each cause, so that a rare cause is found as fast as a common one. */
export async function newestSeqs(
  db: Database,
  shopId: number,
  causes: Cause[],
  seqs: SQL | undefined,
  limit: number,
): Promise<number[]> {
  if (causes.length === 0) return [];
  const ofEach = causes.map(
    ({ kind, reason, actor }) => sql`(SELECT seq FROM ${ledger} FORCE INDEX (by_cause)
      WHERE ${and(eq(ledger.shopId, shopId), seqs)} AND kind = ${kind} AND reason <=> ${reason} AND actor = ${actor}
      ORDER BY shop_id DESC, kind DESC, reason DESC, actor DESC, seq DESC LIMIT ${limit})`,
  );
  const rows = await db
    .select({ seq: sql`seq`.mapWith(Number) })
    .from(sql`(${sql.join(ofEach, sql` UNION ALL `)}) merged`)
    .orderBy(sql`seq DESC`)
    .limit(limit);
  return rows.map(({ seq }) => seq);
}
