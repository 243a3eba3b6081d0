// Goods that a file adds while their order is open are added again when that order is received.
import type { Database } from "../../db/driver/database";
import { findDeliveries } from "../../db/queries/deliveries";
import { type AwaitingDelivery, type ImportRow, keyOfRow } from "../../stock/imports";
import { awaited } from "../../stock/records/delivery";

const READ_AT_ONCE = 100;
const DELIVERIES_NAMED = 5;

export async function findAwaiting(db: Database, shopId: number, rows: ImportRow[]): Promise<AwaitingDelivery[]> {
  const found: AwaitingDelivery[] = [];
  let added: Set<string> | undefined;
  for (let beforeSeq: number | undefined, hasMore = true; hasMore; ) {
    const page = await findDeliveries(db, shopId, { status: "open", beforeSeq }, READ_AT_ONCE);
    for (const { id, record } of page.rows) {
      added ??= new Set(rows.filter(isAdding).map(keyOfRow));
      const skus = record.lines.filter((line) => awaited(line) > 0 && added?.has(line.sku)).length;
      if (skus > 0) found.push({ id, skus });
    }
    beforeSeq = page.rows.at(-1)?.seq;
    hasMore = page.hasMore;
  }
  return found.sort((left, right) => right.skus - left.skus).slice(0, DELIVERIES_NAMED);
}

function isAdding(row: ImportRow): boolean {
  return !row.problem && (row.levels ?? [row]).some(({ by = 0 }) => by > 0);
}
