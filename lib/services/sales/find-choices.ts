import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { skus } from "../../db/schema/catalogue";
import { MAX_NAME_CHARACTERS, MAX_SALE_SKUS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { parseFilter } from "../../stock/views/inventory";
import type { SaleChoice, SaleChoices } from "../../stock/views/sales";
import { findPage } from "../inventory/find-page";
import { defineRead } from "../use-case";
import { SALE_STOCK, saleStockOf } from "./sale-stock";

const MAX_PRODUCTS = 4;

export const ChoicesQuery = z.object({ q: z.string().max(MAX_NAME_CHARACTERS).default("") });

/** The first products that a search finds, each whole, for the form that schedules a sale. */
export const findSaleChoices = defineRead(
  { input: ChoicesQuery, role: "viewer" },
  async ({ dbOf }, { shop }, { q }): Promise<Result<SaleChoices>> => {
    const db = dbOf(shop);
    const found = await findPage(db, shop.id, parseFilter({ q }));
    const names = new Map(found.map(({ sku, productName }) => [sku.productId, productName]));
    const products = [...names].slice(0, MAX_PRODUCTS).map(async ([id, name]) => {
      const matching = found.flatMap(({ sku }) => (sku.productId === id ? sku.key : []));
      const [all, matches] = await Promise.all([
        findChoices(db, shop.id, "by_product", eq(skus.productId, id)),
        findChoices(db, shop.id, "PRIMARY", inList(skus.key, matching)),
      ]);
      return { id, name, matches, all: all.length > MAX_SALE_SKUS ? null : all };
    });
    return { ok: true, products: await Promise.all(products) };
  },
);

/** One more than a sale can have, at most. */
async function findChoices(db: Database, shopId: number, forceIndex: string, which: SQL): Promise<SaleChoice[]> {
  const rows = await db
    .select({ code: skus.code, name: skus.name, ...SALE_STOCK })
    .from(skus, { forceIndex })
    .where(and(eq(skus.shopId, shopId), which, eq(skus.archived, false)))
    .orderBy(skus.firstSeq)
    .limit(MAX_SALE_SKUS + 1);
  return rows.map((sku) => ({ code: sku.code, name: sku.name, ...saleStockOf(sku) }));
}
