// Reads one shop out of MySQL in pages, for rebuilds and audits.
import { format, type PoolConnection } from "mysql2/promise";
import { run } from "../../db/plain-mysql";
import type { OrderStatus } from "../../stock/order";
import { ORDER_COLUMNS, type OrderRow } from "../commit/stored-orders";
import { listOf, type PackedOrder } from "../protocol/wire";
import type { LiveSku } from "../types";

const PAGE_ROWS = 1_000;

/** `select` gives the statement for the rows after the last one read. */
export async function* pages<Row>(
  connection: PoolConnection,
  select: (last: Row | undefined) => string,
): AsyncGenerator<Row[]> {
  let last: Row | undefined;
  for (;;) {
    const [rows] = await run<[Row[]]>(connection, [`${select(last)} LIMIT ${PAGE_ROWS}`]);
    if (rows.length > 0) yield rows;
    if (rows.length < PAGE_ROWS) return;
    last = rows.at(-1);
  }
}

export const OPEN_STATUSES = ["held", "paid"] as const;

export function orderPages(
  connection: PoolConnection,
  shopId: number,
  status: OrderStatus,
  closedSinceMs = 0,
): AsyncGenerator<OrderRow[]> {
  return pages<OrderRow>(connection, (last) => {
    const [closedAtMs, seq] = last ? [last[10], last[11]] : [closedSinceMs, 0];
    return format(
      `SELECT ${ORDER_COLUMNS} FROM orders FORCE INDEX (by_status) WHERE shop_id = ? AND status = ?
        AND (closed_at_ms > ? OR (closed_at_ms = ? AND seq > ?)) ORDER BY closed_at_ms, seq`,
      [shopId, status, closedAtMs, closedAtMs, seq],
    );
  });
}

/** What a shop's open orders come to, by `skuKey`. */
export type OpenUnits = Map<string, { pending: number; held: number }>;

export function addOpenUnits(units: OpenUnits, [status, , , , lines]: PackedOrder): void {
  for (const [key, quantity, shipped, , cancelled] of listOf(lines)) {
    const left = quantity - shipped - cancelled;
    const sum = units.get(key) ?? { pending: 0, held: 0 };
    sum.pending += left;
    if (status === "held") sum.held += left;
    units.set(key, sum);
  }
}

export interface ShopSku extends LiveSku {
  key: string;
  code: string;
  /** The balance that its ledger gives. */
  ledger: { actual: number; available: number };
}

/** Summing every row is the audit's test. The balance on the last row is as good unless the ledger was edited. */
export type LedgerDepth = "sum" | "last_row";

type SkuRow = [Buffer, string, number, number, number, number, number, number | null, number | null];

export async function* skuPages(
  connection: PoolConnection,
  shopId: number,
  depth: LedgerDepth,
): AsyncGenerator<ShopSku[]> {
  const sums = depth === "sum" ? await ledgerSums(connection, shopId) : undefined;
  const select = (last: SkuRow | undefined): string =>
    format(
      `SELECT s.sku_key, s.code, s.actual, s.available, s.held, s.archived, s.version, l.actual, l.available
        FROM skus s FORCE INDEX (PRIMARY) LEFT JOIN ledger l ON l.shop_id = s.shop_id AND l.seq = s.last_seq
        WHERE s.shop_id = ? AND s.sku_key > ? ORDER BY s.sku_key`,
      [shopId, last?.[0] ?? ""],
    );
  for await (const rows of pages(connection, select)) {
    yield rows.map(([keyBytes, code, actual, available, held, archived, version, lastActual, lastAvailable]) => {
      const key = `${keyBytes}`;
      const lastRow = { actual: lastActual ?? 0, available: lastAvailable ?? 0 };
      const ledger = sums ? (sums.get(key) ?? { actual: 0, available: 0 }) : lastRow;
      return { key, code, actual, available, held, archived: archived === 1, version, ledger };
    });
  }
}

const SUMMED_ROWS = 100_000;

/** In slices of the ledger's own order, so that no statement runs long, however much history one SKU has. */
async function ledgerSums(connection: PoolConnection, shopId: number): Promise<Map<string, ShopSku["ledger"]>> {
  const sums = new Map<string, ShopSku["ledger"]>();
  for (let afterSeq = 0, more = true; more; ) {
    const [rows] = await run<[[Buffer, string, string, number][]]>(connection, [
      `SELECT sku_key, SUM(actual_change), SUM(available_change), MAX(seq) FROM (
        SELECT sku_key, actual_change, available_change, seq FROM ledger FORCE INDEX (PRIMARY)
        WHERE shop_id = ${shopId} AND seq > ${afterSeq} ORDER BY seq LIMIT ${SUMMED_ROWS}) slice GROUP BY sku_key`,
    ]);
    for (const [key, actual, available, seq] of rows) {
      const sum = sums.get(`${key}`) ?? { actual: 0, available: 0 };
      sums.set(`${key}`, { actual: sum.actual + Number(actual), available: sum.available + Number(available) });
      afterSeq = Math.max(afterSeq, seq);
    }
    more = rows.length > 0;
  }
  return sums;
}
