import { findOrder, orderOf, skuKeysOf, wholeShipment } from "../../db/queries/orders/orders";
import { nameSkus } from "../../db/queries/skus";
import { Id } from "../../stock/commands";
import { describeShipment, type Order, type OrderShipment } from "../../stock/records/order";
import type { Result } from "../../stock/results";
import { OfOrder } from "../../stock/views/orders";
import { defineRead } from "../use-case";

/** From MySQL, which has every answered write and, unlike Redis, every old order. */
export const readOrder = defineRead(
  { key: "read", mayBeLarge: true },
  async ({ dbOf }, { shop }, { orderId }: { orderId: string }): Promise<Result<{ order: Order }>> => {
    const db = dbOf(shop);
    const row = await findOrder(db, shop.id, orderId);
    if (!row) return { ok: false, code: "order_not_found" };
    return { ok: true, order: orderOf(row, await nameSkus(db, shop.id, skuKeysOf(row))) };
  },
);

type WholeShipment = { shipment: Required<Omit<OrderShipment, "skusLeft">> };

/** With all its lines, which a very large order leaves out. */
export const readShipment = defineRead(
  { input: OfOrder.extend({ shipmentId: Id }), role: "viewer", key: "read", mayBeLarge: true },
  async ({ dbOf }, { shop }, { orderId, shipmentId }): Promise<Result<WholeShipment>> => {
    const db = dbOf(shop);
    const row = await findOrder(db, shop.id, orderId);
    if (!row) return { ok: false, code: "order_not_found" };
    const stored = row.shipments?.find(({ id }) => id === shipmentId);
    if (!stored) return { ok: false, code: "not_found", what: "shipment" };
    const whole = await wholeShipment(db, row, stored);
    const skus = await nameSkus(db, shop.id, [
      ...new Set(whole.lines.flatMap(([key, , , bundle]) => [key, bundle ?? key])),
    ]);
    const { id, at, tracking, lines = [] } = describeShipment(whole, (key) => skus.get(key)?.code ?? key);
    return { ok: true, shipment: { id, at, tracking, lines } };
  },
);
