// What the screens tell of a ledger row, beyond the row itself.
import { and, desc, eq, lt } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { type LedgerRow, ledgerEntry } from "../../db/queries/ledger/ledger";
import { nameSkus } from "../../db/queries/skus";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import type { Defined, HistoryEntry } from "../../stock/views/activity";
import { groupBy } from "../../util/group-by";

export async function historyEntries(db: Database, shopId: number, rows: LedgerRow[]): Promise<HistoryEntry[]> {
  const bundles = await nameSkus(db, shopId, [...new Set(rows.flatMap(({ bundleKey }) => bundleKey ?? []))]);
  const defined = await findDefined(
    db,
    shopId,
    rows.filter(({ kind }) => kind === "define"),
  );
  return rows.map((row) => ({
    ...ledgerEntry(row),
    ...(row.bundleKey && { bundle: bundles.get(row.bundleKey)?.code }),
    ...(defined.has(row.seq) && { defined: defined.get(row.seq) }),
  }));
}

/** By the rows' `seq`. */
async function findDefined(db: Database, shopId: number, rows: LedgerRow[]): Promise<Map<number, Defined>> {
  if (rows.length === 0) return new Map();
  const steps = rows.map(({ stepSeq }) => stepSeq);
  const headers = await db
    .select({ seq: stepHeaders.seq, facts: stepHeaders.facts })
    .from(stepHeaders, { forceIndex: "PRIMARY" })
    .where(and(eq(stepHeaders.shopId, shopId), inList(stepHeaders.seq, steps)));
  const after = new Map(headers.map(({ seq, facts }) => [seq, facts.sku]));
  const cleared = rows.filter(({ stepSeq }) => !after.get(stepSeq)?.parts && !after.get(stepSeq)?.preorder);
  const earlier = groupBy(await findEarlier(db, shopId, cleared), ({ skuKey }) => skuKey);
  return new Map(
    rows.map(({ seq, stepSeq, skuKey }): [number, Defined] => {
      const { parts, preorder } = after.get(stepSeq) ?? {};
      if (preorder) return [seq, { what: "preorders", terms: preorder }];
      // Only a row that sets parts has a note, which lists them.
      const wasBundle = earlier.get(skuKey)?.find((row) => row.seq < seq)?.note;
      return [seq, { what: parts ? "parts" : wasBundle ? "noParts" : "noPreorders" }];
    }),
  );
}

/** Newest first. A step's header has only what the SKU became. */
async function findEarlier(
  db: Database,
  shopId: number,
  rows: LedgerRow[],
): Promise<Pick<LedgerRow, "seq" | "skuKey" | "note">[]> {
  if (rows.length === 0) return [];
  const [keys, lastSeq] = [rows.map(({ skuKey }) => skuKey), Math.max(...rows.map(({ seq }) => seq))];
  return db
    .select({ seq: ledger.seq, skuKey: ledger.skuKey, note: ledger.note })
    .from(ledger, { forceIndex: "by_cause" })
    .where(
      and(eq(ledger.shopId, shopId), eq(ledger.kind, "define"), lt(ledger.seq, lastSeq), inList(ledger.skuKey, keys)),
    )
    .orderBy(desc(ledger.seq));
}
