import type { Database } from "../../db/driver/database";
import { findDelivery } from "../../db/queries/deliveries";
import { paidFor, STORED_ROW } from "../../engine/value/old-receipts";
import { MAX_LINES } from "../../stock/limits";
import { fromMinor, shareOf } from "../../stock/numbers/decimal";
import type { ReceiptLine } from "../../stock/records/delivery";
import { groupBy } from "../../util/group-by";
import { selectRows } from "./snapshot";

/** A receipt from before costs were kept with it gets those that it was booked at, for a correction to take back. */
export async function withBookedCosts(
  db: Database,
  shopId: number,
  deliveryId: string,
  { seq, lines }: { seq: number; lines: ReceiptLine[] },
): Promise<ReceiptLine[]> {
  if (lines.every(({ unitCost }) => unitCost !== undefined)) return lines;
  const rows = await selectRows(
    { db },
    `SELECT ${STORED_ROW.sql} FROM ledger FORCE INDEX (PRIMARY) WHERE shop_id = ${shopId}
      AND seq BETWEEN ${seq} AND ${seq + 2 * MAX_LINES} AND step_seq = ${seq} AND kind = 'receive' AND owned IS NULL ORDER BY seq`,
  );
  if (rows.length === 0) return lines;
  const bySku = groupBy(rows.map(STORED_ROW.parse), ({ skuKey }) => skuKey);
  const ordered = groupBy((await findDelivery(db, shopId, deliveryId))?.record.lines ?? [], ({ sku }) => sku);
  return lines.map((line) => {
    const own = line.unitCost === undefined && bySku.get(line.sku);
    const paid = own && paidFor(own, ordered.get(line.sku)?.[0]?.unitCost);
    return paid && paid.value >= 0n ? { ...line, unitCost: fromMinor(shareOf(paid.value, 1, paid.units)) } : line;
  });
}
