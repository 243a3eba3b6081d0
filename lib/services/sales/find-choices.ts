import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { skus } from "../../db/schema/catalogue";
import { MAX_NAME_CHARACTERS, MAX_SALE_SKUS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { parseFilter } from "../../stock/views/inventory";
import type { SaleChoices } from "../../stock/views/sales";
import { findPage } from "../inventory/find-page";
import { defineRead } from "../use-case";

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
      const all = await db
        .select({ code: skus.code, name: skus.name, available: skus.available })
        .from(skus, { forceIndex: "by_product" })
        .where(and(eq(skus.shopId, shop.id), eq(skus.productId, id), eq(skus.archived, false)))
        .orderBy(skus.firstSeq)
        .limit(MAX_SALE_SKUS + 1);
      const matches = found
        .filter(({ sku }) => sku.productId === id)
        .map(({ sku: { code, name, available } }) => ({ code, name, available }));
      return { id, name, matches, all: all.length > MAX_SALE_SKUS ? null : all };
    });
    return { ok: true, products: await Promise.all(products) };
  },
);
