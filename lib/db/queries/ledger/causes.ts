import { eq } from "drizzle-orm";
import { format } from "mysql2/promise";
import { type Database, selectRaw } from "../../driver/database";
import { ledger } from "../../schema/ledger";
import type { LedgerRow } from "./ledger";
import type { SeqRange } from "./times";

export type LedgerCause = Pick<LedgerRow, "kind" | "reason" | "actor">;

/** Every combination that a shop's ledger holds. Grouping by the index's own prefix reads one entry for each. */
export function listCauses(db: Database, shopId: number): Promise<LedgerCause[]> {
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
  causes: LedgerCause[],
  ranges: SeqRange[],
  limit: number,
): Promise<number[]> {
  if (causes.length === 0 || ranges.length === 0) return [];
  const ofEach = causes.flatMap(({ kind, reason, actor }) =>
    ranges.map(([fromSeq, untilSeq]) =>
      format(
        `(SELECT seq FROM ledger FORCE INDEX (by_cause)
        WHERE shop_id = ? AND kind = ? AND reason <=> ? AND actor = ? AND seq >= ? AND seq < ?
        ORDER BY shop_id DESC, kind DESC, reason DESC, actor DESC, seq DESC LIMIT ?)`,
        [shopId, kind, reason, actor, fromSeq, untilSeq, limit],
      ),
    ),
  );
  const rows = await selectRaw<{ seq: number }>(db, `${ofEach.join(" UNION ALL ")} ORDER BY seq DESC LIMIT ${limit}`);
  return rows.map(({ seq }) => seq);
}
