export const ORDER_STATUSES = ["held", "paid", "shipped", "cancelled", "expired"] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export interface OrderLine {
  sku: string;
  quantity: number;
  shipped: number;
  returned: number;
  cancelled: number;
}

export interface Order {
  id: string;
  status: OrderStatus;
  /** When an unpaid hold ends or ended (ISO 8601); null once paid or cancelled. */
  expiresAt: string | null;
  buyer: string | null;
  sale: string | null;
  lines: OrderLine[];
}

/** How both stores keep a line: positional, because every open order costs Redis memory. */
export type PackedLine = [skuKey: string, quantity: number, shipped: number, returned: number, cancelled: number];

export function unpackLine([, quantity, shipped, returned, cancelled]: PackedLine, code: string): OrderLine {
  return { sku: code, quantity, shipped, returned, cancelled };
}

export function unshipped(line: Pick<OrderLine, "quantity" | "shipped" | "cancelled">): number {
  return line.quantity - line.shipped - line.cancelled;
}

export function formatExpiry(expiresAtMs: number): string | null {
  return expiresAtMs === 0 ? null : new Date(expiresAtMs).toISOString();
}
