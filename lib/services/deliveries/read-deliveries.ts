import { deliveriesOf, findDeliveries, findDelivery } from "../../db/queries/deliveries";
import type { Delivery, DeliveryStatus } from "../../stock/records/delivery";
import { skuKey } from "../../stock/records/sku";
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
    const filter = { status, key: sku && skuKey(sku), beforeSeq: cursor ? Number(cursor) : undefined };
    const { items, nextCursor } = pageBySeq(await findDeliveries(db, shop.id, filter, limit));
    return { ok: true, items: await deliveriesOf(db, shop.id, items), nextCursor };
  },
);
