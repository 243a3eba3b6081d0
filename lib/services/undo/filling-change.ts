// A count below pending may only be putting right an earlier change, whose units went to orders that waited.
import { and, desc, eq, gt, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findFilledSince } from "../../db/queries/fills";
import { type LedgerRow, ledgerEntry } from "../../db/queries/ledger/ledger";
import { newestStretch } from "../../db/queries/ledger/stretch";
import { findSku } from "../../db/queries/skus";
import { ledger } from "../../db/schema/ledger";
import { SkuCode } from "../../stock/commands";
import { importedFileOf } from "../../stock/imports/note";
import { isUndoable, type LedgerKind } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import type { FillingChange, FillingMend } from "../../stock/views/undo";
import { sumOf } from "../../util/sum-of";
import { skuNotFound } from "../catalogue/read-sku";
import { SKU_ROWS_SEARCHED_AT_ONCE } from "../history/read-sku-ledger";
import { defineRead } from "../use-case";
import { readStep } from "./changes";
import { legsLeft } from "./legs";

const RECEIPT_KINDS: LedgerKind[] = ["receive", "arrive", "correct", "correct_arrival"];
const MAX_CHANGES_TRIED = 5;

/** The newest that can be taken back, and whose units orders still have. */
export const findFillingChange = defineRead(
  { input: z.strictObject({ code: SkuCode }), role: "staff" },
  async ({ dbOf }, { shop }, { code }): Promise<Result<{ change: FillingChange | null }>> => {
    const db = dbOf(shop);
    const sku = await findSku(db, shop.id, code);
    if (!sku) return skuNotFound(code);
    for (const row of await findEarmarkingRows(db, shop.id, sku.key)) {
      const mend = await mendOf(db, row);
      if (!mend) continue;
      const filled = sumOf(await findFilledSince(db, shop.id, [sku.key], row.seq), ({ quantity }) => quantity);
      const given = Math.min(filled + sku.earmarked, row.actualChange - row.availableChange);
      if (given > 0) return { ok: true, change: { ...mend, at: new Date(row.atMs).toISOString(), given } };
    }
    return { ok: true, change: null };
  },
);

/** Newest first, among the SKU's recent rows. */
async function findEarmarkingRows(db: Database, shopId: number, key: string): Promise<LedgerRow[]> {
  const own = and(eq(ledger.shopId, shopId), eq(ledger.skuKey, key));
  const { stretch } = await newestStretch(db, "by_sku", own, SKU_ROWS_SEARCHED_AT_ONCE);
  return db
    .select()
    .from(ledger, { forceIndex: "by_sku" })
    .where(
      and(
        stretch,
        inArray(ledger.kind, ["set", "adjust", "move", "return", ...RECEIPT_KINDS]),
        gt(ledger.earmarked, 0),
        sql`${ledger.actualChange} > GREATEST(${ledger.availableChange}, 0)`,
      ),
    )
    .orderBy(desc(ledger.seq))
    .limit(MAX_CHANGES_TRIED);
}

async function mendOf(db: Database, row: LedgerRow): Promise<FillingMend | undefined> {
  const { kind, reference, orderId, note } = row;
  if (RECEIPT_KINDS.includes(kind)) return { what: "receipt", id: reference ?? "" };
  if (kind === "return") return { what: "return", id: orderId ?? "" };
  if (!isUndoable(ledgerEntry(row))) return undefined;
  const { rows, undos } = await readStep(db, row.shopId, row.stepSeq);
  const leg = legsLeft(rows, undos).find(({ mends }) => mends === row.seq);
  if (!leg?.from) return undefined;
  const what = importedFileOf(note ?? "") !== undefined ? "import" : kind === "move" ? "move" : "change";
  return { what, id: `${row.stepSeq}`, takes: { units: leg.units, from: leg.from } };
}
