import { deliveriesOf, findDeliveries, findDelivery } from "../../db/queries/deliveries";
import type { Caller } from "../../engine/types";
import type { Delivery, DeliveryStatus } from "../../stock/records/delivery";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { mayBeLarge } from "../heavy/large-reads";
import { orUnavailable } from "../or-unavailable";
import { type Page, pageBySeq } from "../page";

interface DeliveriesQuery {
  status?: DeliveryStatus;
  sku?: string;
  cursor?: string;
  limit: number;
}

export const readDelivery = mayBeLarge(
  "delivery",
  function readDelivery(
    context: Context,
    { shop }: Caller,
    { deliveryId }: { deliveryId: string },
  ): Promise<Result<{ delivery: Delivery }>> {
    return orUnavailable<{ delivery: Delivery }>(context, async () => {
      const row = await findDelivery(context.db, shop.id, deliveryId);
      const [delivery] = await deliveriesOf(context.db, shop.id, row ? [row] : []);
      return delivery ? { ok: true, delivery } : { ok: false, code: "delivery_not_found" };
    });
  },
);

export const listDeliveries = mayBeLarge(
  "deliveries",
  function listDeliveries(
    context: Context,
    { shop }: Caller,
    { status, sku, cursor, limit }: DeliveriesQuery,
  ): Promise<Result<Page<Delivery>>> {
    const { db } = context;
    return orUnavailable<Page<Delivery>>(context, async () => {
      const filter = { status, key: sku && skuKey(sku), beforeSeq: cursor ? Number(cursor) : undefined };
      const { items, nextCursor } = pageBySeq(await findDeliveries(db, shop.id, filter, limit));
      return { ok: true, items: await deliveriesOf(db, shop.id, items), nextCursor };
    });
  },
);
