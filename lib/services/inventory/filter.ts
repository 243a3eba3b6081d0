// The inventory's search, view and sort as SQL over `skus` joined to `products`. Exports use it too.
import { and, asc, desc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { products, skus } from "../../db/schema/catalogue";
import { shops } from "../../db/schema/shops";
import { MAIN } from "../../stock/records/location";
import {
  type InventoryFilter,
  type InventorySort,
  type InventoryView,
  parseFilter,
  parseSort,
  type SortColumn,
} from "../../stock/views/inventory";
import { matchesSearch } from "./search";

/** Parses a query string. Add more parameters with `.and(z.object(…))`. */
export const InventoryQuery = z
  .object({ q: z.unknown(), view: z.unknown(), sort: z.unknown(), location: z.unknown() })
  .partial()
  .transform(parseFilter);

export const productOfSku = and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId));

/** As `availableOf`. The tables are named in full, since Drizzle leaves them out in a query of one table. */
export const AVAILABLE = sql<number>`IF(${skus.parts} IS NULL, ${skus.available}, ${sql.raw(`(
  SELECT COALESCE(MIN(part.available DIV link.quantity), 0)
  FROM bundle_parts link FORCE INDEX (PRIMARY) STRAIGHT_JOIN skus part FORCE INDEX (PRIMARY)
    ON part.shop_id = link.shop_id AND part.sku_key = link.sku_key
  WHERE link.shop_id = skus.shop_id AND link.bundle_key = skus.sku_key)`)})`;

const LEVELS = sql`CAST(${skus.levels} AS BINARY)`;

/** Parsing each SKU's JSON would take longer than the scan. Its bytes can be searched, as an id has no quotation mark. */
function labelOf(location: string): { place: SQL; bytes: number } {
  const label = `"${location}":`;
  return { place: sql`INSTR(${LEVELS}, CAST(${label} AS BINARY))`, bytes: Buffer.byteLength(label) };
}

/** A SKU's units at one location, or else its actual. */
export function unitsOf(location: string | undefined): SQL<number> {
  if (location === undefined) return sql`${skus.actual}`;
  const { place, bytes } = labelOf(location);
  // CONV reads digits until they end.
  const digits = sql`CONV(SUBSTRING(${LEVELS}, NULLIF(${place}, 0) + ${bytes}, 12), 10, 10)`;
  const stored = sql`COALESCE(CAST(${digits} AS SIGNED), 0)`;
  return location === MAIN ? sql`IF(${skus.levels} IS NULL, ${skus.actual}, ${stored})` : sql`${stored}`;
}

function hasUnitsAt(location: string | undefined): SQL {
  if (location === undefined) return sql`${skus.actual} > 0`;
  return sql`COALESCE(${labelOf(location).place}, ${location === MAIN ? skus.actual : 0}) > 0`;
}

export function sortValue(column: Exclude<SortColumn, "name">, location: string | undefined): SQL<number> {
  if (column === "actual") return unitsOf(location);
  return column === "pending" ? sql`(${skus.actual} - ${skus.available})` : AVAILABLE;
}

export function inView(shopId: number, view: InventoryView, location?: string): SQL {
  const shopDefault = sql`(SELECT ${shops.lowStockThreshold} FROM ${shops} WHERE ${shops.id} = ${shopId})`;
  const conditions = {
    all: undefined,
    here: hasUnitsAt(location),
    low: sql`${AVAILABLE} BETWEEN 1 AND COALESCE(${skus.lowStockThreshold}, ${shopDefault})`,
    out: sql`${AVAILABLE} = 0`,
    pending: sql`${skus.actual} > ${skus.available}`,
    archived: undefined,
  };
  return sql`${and(eq(skus.shopId, shopId), eq(skus.archived, view === "archived"), conditions[view])}`;
}

export function inventoryWhere(shopId: number, { q, view, location }: InventoryFilter): SQL | undefined {
  return and(inView(shopId, view, location), matchesSearch(shopId, q));
}

/** The order of products, or of numbers. */
export function leadingOrder(sort: InventorySort, location?: string): SQL[] {
  const { column, descending } = parseSort(sort);
  return (column === "name" ? [products.name, products.id] : [sortValue(column, location)]).map(
    descending ? desc : asc,
  );
}

/** Ties, and so a product's SKUs, come in the order in which they were created. */
export function inventoryOrder(sort: InventorySort, location?: string): SQL[] {
  return [...leadingOrder(sort, location), asc(skus.firstSeq)];
}
