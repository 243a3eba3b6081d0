// The inventory's search, view and sort as SQL over `skus` joined to `products`. Exports use it too.
import { and, asc, desc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { products, skus } from "../../db/schema/catalogue";
import { shops } from "../../db/schema/shops";
import {
  type InventoryFilter,
  type InventorySort,
  type InventoryView,
  parseFilter,
  parseSort,
} from "../../stock/views/inventory";
import { matchesSearch } from "./search";

/** Parses a query string. Add more parameters with `.and(z.object(…))`. */
export const InventoryQuery = z.looseObject({}).transform(parseFilter);

export const productOfSku = and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId));

export const SORT_VALUES = {
  actual: sql<number>`${skus.actual}`,
  pending: sql<number>`(${skus.actual} - ${skus.available})`,
  available: sql<number>`${skus.available}`,
};

export function inView(shopId: number, view: InventoryView): SQL {
  const shopDefault = sql`(SELECT ${shops.lowStockThreshold} FROM ${shops} WHERE ${shops.id} = ${shopId})`;
  const conditions = {
    all: undefined,
    low: sql`${skus.available} BETWEEN 1 AND COALESCE(${skus.lowStockThreshold}, ${shopDefault})`,
    out: eq(skus.available, 0),
    pending: sql`${skus.actual} > ${skus.available}`,
    archived: undefined,
  };
  return sql`${and(eq(skus.shopId, shopId), eq(skus.archived, view === "archived"), conditions[view])}`;
}

export function inventoryWhere(shopId: number, { q, view }: InventoryFilter): SQL | undefined {
  return and(inView(shopId, view), matchesSearch(shopId, q));
}

/** The order of products, or of numbers. */
export function leadingOrder(sort: InventorySort): SQL[] {
  const { column, descending } = parseSort(sort);
  return (column === "name" ? [products.name, products.id] : [SORT_VALUES[column]]).map(descending ? desc : asc);
}

/** Ties, and so a product's SKUs, come in the order in which they were created. */
export function inventoryOrder(sort: InventorySort): SQL[] {
  return [...leadingOrder(sort), asc(skus.firstSeq)];
}
