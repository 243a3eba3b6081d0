import type { Actor, LedgerKind, Reason } from "./ledger";

export const ORDER_EVENT_TYPES = {
  reserve: "order.held",
  pay: "order.paid",
  expire: "order.expired",
  cancel: "order.cancelled",
  ship: "order.shipped",
  return: "order.returned",
} as const satisfies Partial<Record<LedgerKind, string>>;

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

export interface StockEvent extends EventBase {
  type: "stock.changed" | "stock.low" | "stock.out";
  sku: string;
  kind: LedgerKind;
  reason: Reason | null;
  orderId: string | null;
  actual: number;
  available: number;
  actualChange: number;
  availableChange: number;
}

export type ShopEvent = OrderEvent | StockEvent;
