// What a SKU is worth by its history, and how a repair books the difference.
import type { PoolConnection } from "mysql2/promise";
import { eachRow } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { costChanges } from "../../db/schema/catalogue";
import { toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { type Balance, balanceOf, book, NOTHING_OWNED, ownedOf } from "../../stock/numbers/worth";
import type { NewLedgerRow, SkuStockRow } from "../records/sku-rows";
import { enterBooking, moneyOf, skuBalance } from "./balances";

const COST = selection(costChanges, ["skuKey", "unitCost", "revalued", "owned"]);

/** `worth` is null for a SKU with no cost. Only an edit by hand can have made it negative. */
export interface WorthTotals {
  worth: bigint | null;
  /** The last that `costChanges` has. */
  lastCost: bigint | null;
  /** What the ledger came to before worth was kept. */
  oldUnits: number;
}

/** Completes totals whose `worth` is so far the sum of their ledger rows. */
export async function addCostChanges(
  connection: PoolConnection,
  shopId: number,
  bySku: Map<string, WorthTotals>,
): Promise<void> {
  await eachRow(connection, `SELECT ${COST.sql} FROM cost_changes WHERE shop_id = ${shopId} ORDER BY id`, (values) => {
    const { skuKey, unitCost, revalued, owned } = COST.parse(values);
    const totals = bySku.get(skuKey);
    if (!totals) return;
    const cost = toMinorOrNull(unitCost);
    // Worth began as the units times the last of the old costs.
    const added =
      owned === null ? BigInt(totals.oldUnits) * ((cost ?? 0n) - (totals.lastCost ?? 0n)) : toMinor(revalued ?? "0");
    totals.worth = (totals.worth ?? 0n) + added;
    totals.lastCost = cost;
  });
  for (const totals of bySku.values()) if (totals.lastCost === null) totals.worth = null;
}

export function historyBalance(totals: WorthTotals & Parameters<typeof ownedOf>[0], found: SkuStockRow): Balance {
  const [owned, lastCost] = [ownedOf(totals), toMinorOrNull(found.unitCost) ?? totals.lastCost ?? 0n];
  return totals.worth === null ? { ...NOTHING_OWNED, owned } : balanceOf(owned, totals.worth, lastCost);
}

/** Any units that the SKU has beyond the balance's, or lacks, count at its average. */
export function withBalance(sku: SkuStockRow, balance: Balance): SkuStockRow {
  return { ...sku, ...moneyOf(book(balance, { change: ownedOf(sku) - balance.owned }).after) };
}

/** Values a `reconcile` row, so that a history which came to `worth` comes to the SKU's. */
export function bookReconciliation(row: NewLedgerRow, right: SkuStockRow, worth: bigint | null): void {
  const after = skuBalance(right);
  const value = after.unitCost === null ? null : BigInt(row.actualChange) * after.unitCost;
  const revalued = (after.worth ?? 0n) - (worth ?? 0n) - (value ?? 0n);
  if (row.actualChange !== 0 || revalued !== 0n) enterBooking(row, { after, value, revalued });
}
