// The rows of an order's step. The simulator's rivals build theirs here too, and so always write as much as the engine.
import { insertRows, selection } from "../../db/driver/rows";
import { orderChannels, orders } from "../../db/schema/orders";
import type { OrderRecord, StepPlace } from "../../stock/records/order";

export type OrderRow = typeof orders.$inferSelect;
export const ORDER_ROW = selection(orders);

export function orderRow(shopId: number, seq: number, id: string, order: OrderRecord, steps: StepPlace[]): OrderRow {
  // Field by field, as a spread costs several times as much and every order comes this way.
  const {
    status,
    version,
    fingerprint,
    createdAtMs,
    expiresAtMs,
    lines,
    buyer,
    saleId,
    checkoutId,
    channel,
    note,
    shipments,
  } = order;
  return {
    shopId,
    seq,
    id,
    steps,
    closedAtMs: 0,
    status,
    version,
    fingerprint,
    createdAtMs,
    expiresAtMs,
    lines,
    buyer,
    saleId,
    checkoutId,
    channel,
    note,
    shipments,
  };
}

/** A plain insert, so that the unique id is the last guard against applying an order twice. */
export function insertOrders(rows: OrderRow[]): string[] {
  const withChannel = rows.filter((row): row is OrderRow & { channel: string } => row.channel !== null);
  return [...insertRows(orders, rows), ...insertRows(orderChannels, withChannel)];
}

export function updateOrders(rows: OrderRow[], table = orders): string[] {
  const replacing = [
    "status",
    "version",
    "lines",
    "steps",
    "checkoutId",
    "expiresAtMs",
    "closedAtMs",
    "shipments",
  ] as const;
  return insertRows(table, rows, { replacing });
}
