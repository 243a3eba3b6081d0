import { and, count, eq, inArray, max, sum } from "drizzle-orm";
import type { Database } from "../../db/database";
import { products, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import type { SkuRow } from "../../db/skus";
import type { InventorySku, ProductTotals, StoredSkus } from "../../stock/views/inventory";
import type { Seller } from "../shops/membership";
import { productOfSku } from "./filter";

export interface NamedSku {
  sku: SkuRow;
  productName: string;
}

/** The index is named because, just after an import, MySQL's statistics are those of an empty shop. */
export function selectSkus(db: Database, forceIndex: "PRIMARY" | "by_product") {
  return db
    .select({ sku: skus, productName: products.name })
    .from(skus, { forceIndex })
    .innerJoin(products, productOfSku, { forceIndex: "PRIMARY" });
}

/** Read it before whatever it is to date, so that a change in between is not missed. */
export async function readLastSeq(db: Database, shopId: number): Promise<number> {
  const [row] = await db
    .select({ seq: max(ledger.seq) })
    .from(ledger)
    .where(eq(ledger.shopId, shopId));
  return row?.seq ?? 0;
}

export function describeSkus({ shop }: Seller, rows: NamedSku[], lastSeq: number): StoredSkus {
  return { skus: rows.map(inventorySku), lowStockThreshold: shop.lowStockThreshold, lastSeq };
}

function inventorySku({ sku, productName }: NamedSku): InventorySku {
  const { key, code, name, productId, lowStockThreshold, archived, actual, available, held, version } = sku;
  return {
    key,
    code,
    name,
    productId,
    productName,
    lowStockThreshold,
    archived,
    mysql: { actual, available, held, version },
  };
}

export function readProductTotals(db: Database, shopId: number, rows: NamedSku[]): Promise<ProductTotals[]> {
  const ids = [...new Set(rows.map(({ sku }) => sku.productId))];
  return db
    .select({
      id: skus.productId,
      skuCount: count(),
      actual: sum(skus.actual).mapWith(Number),
      available: sum(skus.available).mapWith(Number),
    })
    .from(skus, { forceIndex: "by_product" })
    .where(and(eq(skus.shopId, shopId), inArray(skus.productId, ids), eq(skus.archived, false)))
    .groupBy(skus.productId);
}
