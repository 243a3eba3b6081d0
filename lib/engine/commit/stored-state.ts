import { IdsByShop, type Read, selectByIds } from "../../db/plain-mysql";
import type { OrderStatus } from "../../stock/order";
import { fieldOf } from "../protocol/keys";
import { type LogEntry, listOf } from "../protocol/wire";
import type { SkuRow } from "./rows";

export interface StoredSku extends SkuRow {
  lowStockThreshold: number;
}

export interface StoredOrder {
  seq: number;
  version: number;
  status: OrderStatus;
  steps: number[];
  createdAtMs: number;
  closedAtMs: number;
}

/** What MySQL holds of everything that some steps touch, by `fieldOf`. */
export interface StoredState {
  skus: Map<string, StoredSku>;
  orders: Map<string, StoredOrder>;
  sales: Map<string, { version: number; sold: number }>;
}

type Rows = [
  skus: [number, Buffer, number, number, number, number, number, number][],
  orders: [number, Buffer, number, number, OrderStatus, string, number][],
  sales: [number, Buffer, number, number][],
];

export function storedStateFor(entries: LogEntry[]): Read<StoredState> {
  const [skuKeys, orderIds, saleIds] = [new IdsByShop(), new IdsByShop(), new IdsByShop()];
  for (const { shop, moves, orderId, order, saleId } of entries.flatMap((entry) => entry.steps)) {
    for (const move of listOf(moves)) skuKeys.add(shop, move[1]);
    // A new order has nothing to read: its unique id guards it.
    if (orderId !== undefined && order && order[1] > 1) orderIds.add(shop, orderId);
    if (saleId !== undefined) saleIds.add(shop, saleId);
  }

  const threshold = "COALESCE(low_stock_threshold, (SELECT low_stock_threshold FROM shops WHERE id = shop_id))";
  const { statements, parse } = selectByIds<Rows>([
    [
      skuKeys,
      "sku_key",
      (match) => `SELECT shop_id, sku_key, actual, available, held, archived, version, ${threshold}
        FROM skus FORCE INDEX (PRIMARY) WHERE ${match} FOR UPDATE`,
    ],
    [
      orderIds,
      "id",
      (match) => `SELECT shop_id, id, seq, version, status, steps, closed_at_ms
        FROM orders FORCE INDEX (by_id) WHERE ${match}`,
    ],
    [saleIds, "id", (match) => `SELECT shop_id, id, version, sold FROM sales WHERE ${match}`],
  ]);
  return { statements, parse: (results) => stateOf(parse(results)) };
}

function stateOf([skus, orders, sales]: Rows): StoredState {
  const state: StoredState = { skus: new Map(), orders: new Map(), sales: new Map() };
  for (const [shopId, keyBytes, actual, available, held, archivedFlag, version, lowStockThreshold] of skus) {
    const [key, archived] = [keyBytes.toString(), archivedFlag === 1];
    const sku = { shopId, key, actual, available, held, archived, version, lastSeq: 0, lowStockThreshold };
    state.skus.set(fieldOf(shopId, key), sku);
  }
  for (const [shopId, id, seq, version, status, steps, closedAtMs] of orders) {
    const order = { seq, version, status, steps: JSON.parse(steps), createdAtMs: 0, closedAtMs };
    state.orders.set(fieldOf(shopId, `${id}`), order);
  }
  for (const [shopId, id, version, sold] of sales) state.sales.set(fieldOf(shopId, `${id}`), { version, sold });
  return state;
}
