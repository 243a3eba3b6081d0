import { format } from "mysql2/promise";
import type { Actor } from "../../stock/ledger";
import type { Checkpoint } from "../commit/checkpoint";
import { insertLedger, insertProducts, type LedgerRow, type SkuRow, upsertSkus } from "../commit/rows";
import type { OpenUnits, ShopSku } from "./shop-reader";

const RECOVERED_PRODUCT = "recovered";

/**
 * Gives back a row to each SKU that open orders name but that was deleted by hand. Without one those orders could never
 * end. The ledger has its numbers; its product and the spelling of its code are lost.
 */
export function recoverSkus(shopId: number, keys: string[]): string[] {
  if (keys.length === 0) return [];
  const lastRows = format("SELECT MAX(seq) FROM ledger WHERE shop_id = ? AND sku_key IN (?) GROUP BY sku_key", [
    shopId,
    keys,
  ]);
  return [
    ...insertProducts([[shopId, RECOVERED_PRODUCT, "Recovered SKUs"]]),
    `INSERT INTO skus (shop_id, sku_key, code, product_id, name, actual, available, held, archived, version, first_seq, last_seq)
      SELECT shop_id, sku_key, LEFT(CONVERT(sku_key USING utf8mb4), 128), '${RECOVERED_PRODUCT}', '', actual, available, 0, FALSE, 1, seq, seq
      FROM ledger WHERE shop_id = ${shopId} AND seq IN (${lastRows})`,
  ];
}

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
