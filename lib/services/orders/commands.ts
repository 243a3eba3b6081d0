import { Amendment, OrderPart, PlaceOrder, Return, Shipment } from "../../stock/commands";
import type { OrderResult } from "../../stock/results";
import { OfOrder, SeenOrder } from "../../stock/views/orders";
import { defineWrite } from "../use-case";

type Answer = Promise<OrderResult>;

export const TRADE = { role: "staff", key: "orders" } as const;

export const placeOrder = defineWrite(
  { input: PlaceOrder, ...TRADE },
  ({ engine }, caller, order): Answer => engine.placeOrder(caller, order),
);

/** Only a screen has seen a version. */
export const payOrder = defineWrite(
  { input: SeenOrder, ...TRADE },
  ({ engine }, caller, input: { orderId: string; expectedVersion?: number }): Answer =>
    engine.payOrder(caller, input.orderId, input.expectedVersion),
);

export const amendOrder = defineWrite(
  { input: OfOrder.extend({ amendment: Amendment }), ...TRADE },
  ({ engine }, caller, { orderId, amendment }): Answer => engine.amendOrder(caller, orderId, amendment),
);

/** A screen always names the lines. */
export const cancelOrder = defineWrite(
  { input: OfOrder.extend({ part: OrderPart }), ...TRADE },
  ({ engine }, caller, input: { orderId: string; part?: OrderPart }): Answer =>
    engine.cancelOrder(caller, input.orderId, input.part),
);

/** As one shipment or not at all. A screen calls `shipInParts`. */
export const shipOrder = defineWrite(
  { input: OfOrder.extend({ shipment: Shipment }), key: "orders" },
  ({ engine }, caller, { orderId, shipment }): Answer => engine.shipOrder(caller, orderId, shipment),
);

export const returnOrder = defineWrite(
  { input: OfOrder.extend({ part: Return }), ...TRADE },
  ({ engine }, caller, { orderId, part }): Answer => engine.returnOrder(caller, orderId, part),
);
