import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import {
  DELIVERY_STATUSES,
  type DeliveryStatus,
  type DeliveryWithReceipts,
  describeDelivery,
} from "../../stock/records/delivery";
import type { Database } from "../driver/database";
import { findFitting } from "../driver/fitting";
import { deliveries } from "../schema/deliveries";
import { describeReceipt, readReceipts } from "./receipts";
import { nameSkus } from "./skus";
import { findSuccessors } from "./suppliers";

export type DeliveryRow = typeof deliveries.$inferSelect;

export interface DeliveryFilter {
  status?: DeliveryStatus;
  /** The `skuKey` of a line. */
  key?: string;
  beforeSeq?: number;
}

export async function findDelivery(db: Database, shopId: number, id: string): Promise<DeliveryRow | undefined> {
  const [row] = await db
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.shopId, shopId), eq(deliveries.id, id)));
  return row;
}

/** Newest first, and fewer than `limit` where they are long. Each status is read by itself, since the index has them apart. */
export async function findDeliveries(
  db: Database,
  shopId: number,
  { status, key, beforeSeq }: DeliveryFilter,
  limit: number,
): Promise<{ rows: DeliveryRow[]; hasMore: boolean }> {
  const lists = await Promise.all(
    (status ? [status] : DELIVERY_STATUSES).map((each) =>
      db
        .select({ id: deliveries.id, seq: deliveries.seq })
        .from(deliveries, { forceIndex: "by_status" })
        .where(
          and(
            eq(deliveries.shopId, shopId),
            eq(deliveries.status, each),
            beforeSeq === undefined ? undefined : lt(deliveries.seq, beforeSeq),
            key === undefined ? undefined : hasLine(key),
          ),
        )
        .orderBy(desc(deliveries.seq))
        .limit(limit + 1),
    ),
  );
  // One that closed between the two reads is in both.
  const ids = [
    ...new Set(
      lists
        .flat()
        .sort((a, b) => b.seq - a.seq)
        .map(({ id }) => id),
    ),
  ];
  const inShop = eq(deliveries.shopId, shopId);
  const measure = { table: deliveries, inShop, id: deliveries.id, bytes: sql`LENGTH(${deliveries.record})` };
  const rows = await findFitting(db, measure, ids.slice(0, limit), ({ id }: DeliveryRow) => id);
  return { rows, hasMore: rows.length < ids.length };
}

/** JSON escapes the quotes of any text, so only a line can hold these bytes. */
export function hasLine(key: string): SQL {
  return sql`INSTR(CAST(${deliveries.record} AS BINARY), CAST(${`"sku":${JSON.stringify(key)}`} AS BINARY)) > 0`;
}

/** Those of the rows, from the first, whose receipts fill a page. */
export async function deliveriesOf(db: Database, shopId: number, rows: DeliveryRow[]): Promise<DeliveryWithReceipts[]> {
  const keys = new Set(rows.flatMap(({ record }) => record.lines.map(({ sku }) => sku)));
  const [named, receipts, supplierOf] = await Promise.all([
    nameSkus(db, shopId, [...keys]),
    readReceipts(
      db,
      shopId,
      rows.map(({ id, record: { to } }) => ({ id, to })),
    ),
    findSuccessors(db, shopId),
  ]);
  const codeOf = (key: string): string => named.get(key)?.code ?? key;
  return rows.slice(0, receipts.size).map(({ id, record }) => ({
    ...describeDelivery(id, record, codeOf),
    supplier: supplierOf(record.supplier ?? null),
    receipts: (receipts.get(id) ?? []).map((receipt) => describeReceipt(receipt, codeOf)),
  }));
}
