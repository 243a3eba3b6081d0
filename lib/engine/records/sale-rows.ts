import { format, type PoolConnection } from "mysql2/promise";
import { eachRow } from "../../db/plain-mysql";
import { insertRows, selection } from "../../db/rows";
import { sales } from "../../db/schema/sales";
import { DAY_MS } from "../../stock/limits";
import { type SaleTerms, totalOf } from "../../stock/sale";
import { fieldOf } from "../protocol/keys";
import type { Fields } from "./kind";

const CHANGING = [
  "skuKey",
  "quota",
  "perBuyerLimit",
  "startsAtMs",
  "endsAtMs",
  "sold",
  "paid",
  "version",
  "record",
] as const;
const SALE_ROW = selection(sales, ["shopId", "id", "fingerprint", ...CHANGING]);
export type SaleRow = ReturnType<typeof SALE_ROW.parse>;

export function selectSales(condition: string): string {
  return `SELECT ${SALE_ROW.sql} FROM sales WHERE ${condition}`;
}

export const parseSale: (values: unknown[]) => SaleRow = SALE_ROW.parse;

export async function readSales(connection: PoolConnection, condition: string): Promise<SaleRow[]> {
  const rows: SaleRow[] = [];
  await eachRow(connection, selectSales(condition), (values) => rows.push(parseSale(values)));
  return rows;
}

/** The ids of each SKU's sales that may not have ended by Redis's clock, in the order that they end. By `fieldOf`. */
export async function readSalesBySku(connection: PoolConnection, shopIds: number[]): Promise<Map<string, string[]>> {
  const bySku = new Map<string, string[]>();
  const condition = `shop_id IN (${[...new Set(shopIds)]}) AND ends_at_ms > ${Date.now() - DAY_MS} ORDER BY ends_at_ms, id`;
  for (const { shopId, id, record } of await readSales(connection, condition)) {
    for (const { sku } of record.items)
      bySku.set(fieldOf(shopId, sku), [...(bySku.get(fieldOf(shopId, sku)) ?? []), id]);
  }
  return bySku;
}

/** The row whose other columns repeat this record. */
export function saleRow(
  { shopId, id, fingerprint, version }: Pick<SaleRow, "shopId" | "id" | "fingerprint" | "version">,
  record: SaleTerms,
): SaleRow {
  const { sku: skuKey, quota, sold, paid } = totalOf(record.items);
  const { perBuyerLimit, startsAtMs, endsAtMs } = record;
  return {
    shopId,
    id,
    fingerprint,
    version,
    record,
    skuKey,
    quota,
    sold,
    paid,
    perBuyerLimit: perBuyerLimit || null,
    startsAtMs,
    endsAtMs,
  };
}

/** An SQL condition: MySQL has just this row. */
export function isStoredAs({ shopId, id, version, quota, sold, paid, record }: SaleRow): string {
  return format(
    "EXISTS (SELECT 1 FROM sales WHERE shop_id = ? AND id = ? AND version = ? AND quota = ? AND sold = ? AND paid = ? AND CAST(record AS BINARY) = ?)",
    [shopId, id, version, quota, sold, paid, JSON.stringify(record)],
  );
}

export function upsertSales(rows: SaleRow[]): string[] {
  return insertRows(sales, rows, { replacing: CHANGING });
}

export function describeSaleRow({
  skuKey,
  quota,
  perBuyerLimit,
  startsAtMs,
  endsAtMs,
  sold,
  paid,
  record,
}: SaleRow): Fields {
  const fields: Fields = {
    sku: skuKey,
    quota,
    perBuyerLimit,
    startsAtMs,
    endsAtMs,
    sold,
    paid,
    exclusive: record.exclusive ?? false,
  };
  for (const { sku, ...numbers } of record.items) {
    for (const [name, value] of Object.entries(numbers)) fields[`${sku} ${name}`] = value;
  }
  return fields;
}
