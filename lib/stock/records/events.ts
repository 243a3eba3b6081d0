import type { Part } from "./bundle";
import type { Actor, LedgerEntry, LedgerKind, Reason } from "./ledger";
import type { PreorderTerms } from "./preorder";

export const ORDER_EVENT_TYPES = {
  reserve: "order.held",
  pay: "order.paid",
  expire: "order.expired",
  cancel: "order.cancelled",
  ship: "order.shipped",
  return: "order.returned",
  unship: "order.shipment_undone",
  unreturn: "order.return_undone",
  fill: "order.filled",
  unfill: "order.fill_undone",
} as const satisfies Partial<Record<LedgerKind, string>>;

/** Steps that say more than their ledger rows do. Add only at the end, or MySQL copies their table. */
export const STEP_HEADER_TYPES = [
  "order.amended",
  "delivery.sent",
  "delivery.received",
  "delivery.closed",
  "delivery.amended",
  "delivery.corrected",
  "sale.changed",
  "stock.undone",
  "sku.changed",
] as const;
export type StepHeaderType = (typeof STEP_HEADER_TYPES)[number];

export type DeliveryStepType = Extract<StepHeaderType, `delivery.${string}`>;
export const DELIVERY_STEP_TYPES = STEP_HEADER_TYPES.filter((type): type is DeliveryStepType =>
  type.startsWith("delivery."),
);

export const STOCK_EVENT_TYPES = ["stock.changed", "stock.low", "stock.out", "stock.back"] as const;

export const EVENT_TYPES = [...Object.values(ORDER_EVENT_TYPES), ...STEP_HEADER_TYPES, ...STOCK_EVENT_TYPES];
export type EventType = (typeof EVENT_TYPES)[number];

interface EventBase {
  /** A whole number that rises through a shop's feed, with gaps. */
  cursor: string;
  at: string;
  actor: Actor;
  reference: string | null;
}

export interface OrderEvent extends EventBase {
  type: (typeof ORDER_EVENT_TYPES)[keyof typeof ORDER_EVENT_TYPES];
  orderId: string;
  /** The units of this step alone. A part of a bundle that came back by itself has its `bundle`. */
  lines: { sku: string; quantity: number; bundle?: string }[];
}

interface AmendmentEvent extends EventBase {
  type: "order.amended";
  orderId: string;
  /** The whole order as now wanted. */
  lines: { sku: string; quantity: number }[];
  expiresAt: string | null;
}

interface DeliveryEvent extends EventBase {
  type: DeliveryStepType;
  deliveryId: string;
  /**
   * The units that this step sent, received, or closed without. An amendment has the whole order as now wanted, and a
   * correction the receipt's units as now stated, of the SKUs that it named.
   */
  lines: { sku: string; quantity: number }[];
  /** Of a correction. */
  receiptId?: string;
}

interface SaleEvent extends EventBase {
  type: "sale.changed";
  saleId: string;
}

interface SkuEvent extends EventBase {
  type: "sku.changed";
  sku: string;
  parts: Part[] | null;
  preorder: PreorderTerms | null;
}

interface UndoEvent extends EventBase {
  type: "stock.undone";
  /** The id of the change or the move that it reverses, if that had one. */
  undone: string | null;
}

export interface StockEvent
  extends EventBase,
    Pick<LedgerEntry, "location" | "unitsChange" | "units" | "incomingChange"> {
  type: (typeof STOCK_EVENT_TYPES)[number];
  sku: string;
  kind: LedgerKind;
  reason: Reason | null;
  orderId: string | null;
  actual: number;
  available: number;
  actualChange: number;
  availableChange: number;
  /** Where orders wait for it, or did before the step: the units that have not come. */
  waiting?: number;
  /** Where its available changed: those that it is a part of, with what they have available as the event is read. */
  bundles?: { sku: string; available: number }[];
}

export type ShopEvent = OrderEvent | AmendmentEvent | DeliveryEvent | SaleEvent | SkuEvent | UndoEvent | StockEvent;
