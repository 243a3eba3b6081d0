import type { PoolConnection } from "mysql2/promise";
import { eachRow } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { sales } from "../../db/schema/sales";
import { DAY_MS } from "../../stock/limits";
import { type SaleTerms, totalOf } from "../../stock/records/sale";
import { fieldOf } from "../protocol/keys";
import type { Fields } from "../recover/findings";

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

/** Those that are not wanted are not kept. */
export async function readSales(
  connection: PoolConnection,
  condition: string,
  isWanted: (row: SaleRow) => boolean = () => true,
): Promise<SaleRow[]> {
  const rows: SaleRow[] = [];
  await eachRow(connection, selectSales(condition), (values) => {
    const row = parseSale(values);
    if (isWanted(row)) rows.push(row);
  });
  return rows;
}

/** A condition for the sales that may not have ended by Redis's clock. Only these are loaded. */
export function isCurrent(endsAtMs = "ends_at_ms"): string {
  return `${endsAtMs} > ${Date.now() - DAY_MS}`;
}

/** The ids of each SKU's current sales, in the order that they end. By `fieldOf`. */
export async function readSalesBySku(connection: PoolConnection, shopIds: number[]): Promise<Map<string, string[]>> {
  const bySku = new Map<string, string[]>();
  const condition = `shop_id IN (${[...new Set(shopIds)]}) AND ${isCurrent()}`;
  await eachRow(connection, `${selectSales(condition)} ORDER BY ends_at_ms, id`, (values) => {
    const { shopId, id, record } = parseSale(values);
    for (const { sku } of record.items)
      if (!bySku.get(fieldOf(shopId, sku))?.push(id)) bySku.set(fieldOf(shopId, sku), [id]);
  });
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

/** An SQL condition: `selectSales` would give just this row. */
export function isStoredAs(row: SaleRow): string {
  return `EXISTS (SELECT 1 FROM sales WHERE ${SALE_ROW.equals(row)})`;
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
    paused: record.pausedEndsAtMs !== undefined,
    countsFromMs: record.countsFromMs ?? null,
  };
  for (const { sku, ...numbers } of record.items) {
    for (const [name, value] of Object.entries(numbers)) fields[`${sku} ${name}`] = value;
  }
  return fields;
}
