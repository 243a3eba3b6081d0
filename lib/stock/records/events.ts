import type { Actor, LedgerEntry, LedgerKind, Reason } from "./ledger";

export const ORDER_EVENT_TYPES = {
  reserve: "order.held",
  pay: "order.paid",
  expire: "order.expired",
  cancel: "order.cancelled",
  ship: "order.shipped",
  return: "order.returned",
} as const satisfies Partial<Record<LedgerKind, string>>;

/** Steps that say more than their ledger rows do. Add only at the end, or MySQL copies their table. */
export const STEP_HEADER_TYPES = ["order.amended", "delivery.sent", "delivery.received", "delivery.closed"] as const;
export type StepHeaderType = (typeof STEP_HEADER_TYPES)[number];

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
  /** The units of this step alone. */
  lines: { sku: string; quantity: number }[];
}

interface AmendmentEvent extends EventBase {
  type: "order.amended";
  orderId: string;
  /** The whole order as now wanted. */
  lines: { sku: string; quantity: number }[];
  expiresAt: string | null;
}

interface DeliveryEvent extends EventBase {
  type: Exclude<StepHeaderType, "order.amended">;
  deliveryId: string;
  /** The units that this step sent, received, or closed without. */
  lines: { sku: string; quantity: number }[];
}

interface StockEvent extends EventBase, Pick<LedgerEntry, "location" | "unitsChange" | "units" | "incomingChange"> {
  type: (typeof STOCK_EVENT_TYPES)[number];
  sku: string;
  kind: LedgerKind;
  reason: Reason | null;
  orderId: string | null;
  actual: number;
  available: number;
  actualChange: number;
  availableChange: number;
}

export type ShopEvent = OrderEvent | AmendmentEvent | DeliveryEvent | StockEvent;
