import { deliveriesOf, findDeliveries, findDelivery } from "../../db/queries/deliveries";
import { resolveKey } from "../../db/queries/sku-names";
import type { DeliveryWithReceipts as Delivery, DeliveryStatus } from "../../stock/records/delivery";
import type { Result } from "../../stock/results";
import { type Page, pageBySeq } from "../page";
import { defineRead } from "../use-case";

interface DeliveriesQuery {
  status?: DeliveryStatus;
  sku?: string;
  cursor?: string;
  limit: number;
}

export const readDelivery = defineRead(
  { key: "read", mayBeLarge: true },
  async (context, { shop }, { deliveryId }: { deliveryId: string }): Promise<Result<{ delivery: Delivery }>> => {
    const db = context.dbOf(shop);
    const row = await findDelivery(db, shop.id, deliveryId);
    const [delivery] = await deliveriesOf(db, shop.id, row ? [row] : []);
    return delivery ? { ok: true, delivery } : { ok: false, code: "delivery_not_found" };
  },
);

export const listDeliveries = defineRead(
  { key: "read", mayBeLarge: true },
  async ({ dbOf }, { shop }, { status, sku, cursor, limit }: DeliveriesQuery): Promise<Result<Page<Delivery>>> => {
    const db = dbOf(shop);
    const filter = {
      status,
      key: sku && (await resolveKey(db, shop.id, sku)),
      beforeSeq: cursor ? Number(cursor) : undefined,
    };
    const { rows, hasMore } = await findDeliveries(db, shop.id, filter, limit);
    const items = await deliveriesOf(db, shop.id, rows);
    const { nextCursor } = pageBySeq({
      rows: rows.slice(0, items.length),
      hasMore: hasMore || items.length < rows.length,
    });
    return { ok: true, items, nextCursor };
  },
);
