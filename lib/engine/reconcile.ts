import type { Actor } from "../stock/ledger";
import type { Checkpoint } from "./checkpoint";
import { insertLedger, type LedgerRow, type SkuRow, upsertSkus } from "./rows";
import type { OpenUnits, ShopSku } from "./shop-reader";

/**
 * Corrects, in place, the SKUs whose MySQL numbers were changed behind the engine's back, and gives the statements that
 * record it. A changed actual is taken as a count of the shelf. Pending always follows the open orders, since a raised
 * available would sell their units again.
 */
export function reconcile(
  shopId: number,
  skus: ShopSku[],
  openUnits: OpenUnits,
  checkpoint: Checkpoint,
  actor: Actor,
): string[] {
  const ledgerRows: LedgerRow[] = [];
  const skuRows: SkuRow[] = [];
  for (const sku of skus) {
    const { pending, held } = openUnits.get(sku.key) ?? { pending: 0, held: 0 };
    const actual = Math.max(sku.actual, pending);
    const available = actual - pending;
    const { ledger } = sku;
    const rowIsRight = sku.actual === actual && sku.available === available && sku.held === held;
    if (rowIsRight && ledger.actual === actual && ledger.available === available) continue;

    const note = `MySQL ${sku.actual}/${sku.available}, ledger ${ledger.actual}/${ledger.available}`;
    checkpoint.lastSeq += 1;
    checkpoint.lastAtMs = Math.max(checkpoint.lastAtMs, Date.now());
    const { lastSeq, lastAtMs } = checkpoint;
    Object.assign(sku, { actual, available, held, version: sku.version + 1 });
    skuRows.push({ ...sku, shopId, lastSeq });
    ledgerRows.push([
      shopId,
      lastSeq,
      lastSeq,
      lastAtMs,
      "reconcile",
      sku.key,
      0,
      actual - ledger.actual,
      available - ledger.available,
      actual,
      available,
      null,
      actor,
      "correction",
      note,
      null,
      null,
    ]);
  }
  return [...insertLedger(ledgerRows), ...upsertSkus(skuRows)];
}
