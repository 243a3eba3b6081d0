import { and, desc, eq, gt, gte, max, type SQL } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { ledger } from "../../schema/ledger";

/** The `seq` of the last of the next `rows` rows. It is `full` if there were that many, so that more may follow. */
export async function endOfStretch(
  db: MySql2Database,
  shopId: number,
  afterSeq: number,
  rows: number,
): Promise<{ lastSeq: number; full: boolean }> {
  const later = and(eq(ledger.shopId, shopId), gt(ledger.seq, afterSeq));
  const [nth] = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(later)
    .orderBy(ledger.seq)
    .limit(1)
    .offset(rows - 1);
  if (nth) return { lastSeq: nth.seq, full: true };
  const [last] = await db
    .select({ seq: max(ledger.seq) })
    .from(ledger)
    .where(later);
  return { lastSeq: last?.seq ?? afterSeq, full: false };
}

/** Narrows `within` to its newest `count` rows, for a filter that no index serves. `stoppedAt` where it has more. */
export async function newestStretch(
  db: MySql2Database,
  index: string,
  within: SQL | undefined,
  count: number,
): Promise<{ stretch: SQL | undefined; stoppedAt?: number }> {
  const [last, next] = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: index })
    .where(within)
    .orderBy(desc(ledger.seq))
    .limit(2)
    .offset(count - 1);
  return last && next ? { stretch: and(within, gte(ledger.seq, last.seq)), stoppedAt: last.seq } : { stretch: within };
}
