import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import { DELIVERY_STATUSES, type Delivery, type DeliveryStatus, describeDelivery } from "../stock/delivery";
import { inChunks } from "../util/in-chunks";
import type { Database } from "./database";
import { deliveries } from "./schema/deliveries";
import { nameSkus } from "./skus";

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

/** Newest first. Each status is read by itself, since the index has them apart. */
export async function findDeliveries(
  db: Database,
  shopId: number,
  { status, key, beforeSeq }: DeliveryFilter,
  limit: number,
): Promise<DeliveryRow[]> {
  const lists = await Promise.all(
    (status ? [status] : DELIVERY_STATUSES).map((each) =>
      db
        .select()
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
        .limit(limit),
    ),
  );
  // One that closed between the two reads is in both.
  const rows = new Map(lists.flat().map((row) => [row.id, row]));
  return [...rows.values()].sort((a, b) => b.seq - a.seq).slice(0, limit);
}

/** JSON escapes the quotes of any text, so only a line can hold these bytes. */
function hasLine(key: string): SQL {
  return sql`INSTR(CAST(${deliveries.record} AS BINARY), CAST(${`"sku":${JSON.stringify(key)}`} AS BINARY)) > 0`;
}

export async function deliveriesOf(db: Database, shopId: number, rows: DeliveryRow[]): Promise<Delivery[]> {
  const codes = new Map<string, string>();
  for (const keys of inChunks([...new Set(rows.flatMap(({ record }) => record.lines.map(({ sku }) => sku)))])) {
    for (const [key, { code }] of await nameSkus(db, shopId, keys)) codes.set(key, code);
  }
  return rows.map(({ id, record }) => describeDelivery(id, record, (key) => codes.get(key) ?? key));
}
