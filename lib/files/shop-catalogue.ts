import { and, desc, eq, inArray } from "drizzle-orm";
import type { Database } from "../db/database";
import { products, skus } from "../db/schema/catalogue";
import { newProductId } from "../engine/ids";
import type { Catalogue } from "./plan-import";

/** MySQL has every answered write, and Lua checks each count again when it is applied. */
export function shopCatalogue(db: Database, shopId: number): Catalogue {
  const { key, name, productId, actual, available, archived } = skus;
  return {
    findSkus: (keys) =>
      db
        .select({ key, name, productId, productName: products.name, actual, available, archived })
        .from(skus)
        .innerJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, productId)))
        .where(and(eq(skus.shopId, shopId), inArray(key, keys))),
    findProducts: (names) =>
      db
        .select({ id: products.id, name: products.name })
        .from(products)
        .where(and(eq(products.shopId, shopId), inArray(products.name, names)))
        .orderBy(desc(products.id)),
    newProductId,
  };
}
