import type { OrderStatus } from "../../stock/order";
import type { PackedOrder } from "../protocol/wire";

export const ORDER_COLUMNS =
  "shop_id, id, status, version, expires_at_ms, fingerprint, `lines`, buyer, sale_id, checkout_id, closed_at_ms, seq";

export type OrderRow = [
  shopId: number,
  id: Buffer,
  status: OrderStatus,
  version: number,
  expiresAtMs: number,
  fingerprint: Buffer,
  lines: string,
  buyer: Buffer | null,
  saleId: Buffer | null,
  checkoutId: Buffer | null,
  closedAtMs: number,
  seq: number,
];

/** An order's MySQL row, as Redis keeps it. */
export function packOrder(row: OrderRow): PackedOrder {
  const [, , status, version, expiresAtMs, fingerprint, lines, buyer, sale, checkout] = row;
  return [
    status,
    version,
    expiresAtMs,
    `${fingerprint}`,
    JSON.parse(lines),
    `${buyer ?? ""}`,
    `${sale ?? ""}`,
    `${checkout ?? ""}`,
  ];
}
