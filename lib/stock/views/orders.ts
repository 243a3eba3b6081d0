// Orders as the dashboard lists, shows and ships them.
import { z } from "zod";
import { Id, OrderPart, SkuCode } from "../commands";
import { SeqCursor } from "../cursor";
import type { Actor, LedgerKind } from "../ledger";
import { MAX_LINES } from "../limits";
import { ORDER_STATUSES, type Order, type OrderLine } from "../order";
import type { Refusal } from "../results";

/** `open` is held or paid: the orders behind "pending". */
const STATUS_FILTERS = ["open", ...ORDER_STATUSES] as const;
export type StatusFilter = (typeof STATUS_FILTERS)[number];

export const OrdersQuery = z.object({
  /** Part of an order's id or buyer, or a whole SKU code. */
  q: z.string().trim().optional(),
  status: z.enum(STATUS_FILTERS).optional(),
  sku: SkuCode.optional(),
  /** A product's id: only orders that still owe one of its SKUs. */
  product: Id.optional(),
  sale: Id.optional(),
  cursor: SeqCursor.optional(),
});
export type OrdersQuery = z.output<typeof OrdersQuery>;

export interface OrderSummary extends Order {
  placedAt: string;
  /** Only the first few, starting with the SKU that was asked for. */
  lines: OrderLine[];
  lineCount: number;
  /** Over all lines. */
  units: Omit<OrderLine, "sku">;
}

export interface OrderList {
  items: OrderSummary[];
  nextCursor: string | null;
  /** The shop's open orders. Left out under a search, a SKU or a sale, which they would not describe. */
  counts?: { held: number; paid: number };
}

export interface OrderStep {
  at: string;
  kind: LedgerKind;
  actor: Actor;
  lines: { sku: string; quantity: number }[];
}

export interface OrderStory {
  order: Order;
  /** The product and SKU name of each line, in the lines' order. */
  names: string[];
  /** Oldest first. Empty for an order that was cancelled before it arrived. */
  steps: OrderStep[];
}

export const OfOrder = z.strictObject({ orderId: Id });
export const OfOrderPart = OfOrder.extend({ part: OrderPart });
export const OfShipment = OfOrder.extend({ shipment: OrderPart });

/** One id serves every shipment, since a shipment's id is unique only within its order. */
export const ShipOrders = z.strictObject({ id: Id, orderIds: z.array(Id).min(1).max(MAX_LINES) });
export type ShipOrders = z.output<typeof ShipOrders>;

export interface ShippedOrders {
  shipped: number;
  refused: { orderId: string; refusal: Refusal }[];
}
