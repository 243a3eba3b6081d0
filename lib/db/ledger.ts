import { and, desc, eq, gte, max, min, type SQL } from "drizzle-orm";
import type { LedgerEntry } from "../stock/ledger";
import type { Database } from "./database";
import { skus } from "./schema/catalogue";
import { ledger } from "./schema/ledger";
import { skuOf } from "./skus";

export type LedgerRow = typeof ledger.$inferSelect;

export function ledgerEntry({ shopId, seq, stepSeq, atMs, skuKey, alert, ...entry }: LedgerRow): LedgerEntry {
  return { at: new Date(atMs).toISOString(), ...entry };
}

/** Newest first, each with its SKU's code. `seqs` is a condition on `seq`. */
export function readLedgerRows(
  db: Database,
  shopId: number,
  seqs: SQL | undefined,
  limit: number,
): Promise<{ row: LedgerRow; sku: string }[]> {
  // A left join, so that MySQL walks the ledger in order and never starts from the SKUs.
  return db
    .select({ row: ledger, sku: skus.code })
    .from(ledger, { forceIndex: "PRIMARY" })
    .leftJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), seqs))
    .orderBy(desc(ledger.seq))
    .limit(limit) as Promise<{ row: LedgerRow; sku: string }[]>;
}

/** The `seq` that parts a shop's rows before `atMs` from the rest. Times have no index, but never fall as `seq` rises. */
export async function seqAt(db: Database, shopId: number, atMs: number): Promise<number> {
  const inShop = eq(ledger.shopId, shopId);
  const [ends] = await db
    .select({ first: min(ledger.seq), last: max(ledger.seq) })
    .from(ledger)
    .where(inShop);
  let low = ends?.first ?? 0;
  let high = (ends?.last ?? -1) + 1;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [next] = await db
      .select({ seq: ledger.seq, atMs: ledger.atMs })
      .from(ledger, { forceIndex: "PRIMARY" })
      .where(and(inShop, gte(ledger.seq, middle)))
      .orderBy(ledger.seq)
      .limit(1);
    if (next && next.atMs < atMs) low = next.seq + 1;
    else high = middle;
  }
  return low;
}
