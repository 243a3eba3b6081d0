import { and, desc, eq } from "drizzle-orm";
import { inList, plainRows } from "../db/bulk";
import type { Database } from "../db/database";
import { products, skus } from "../db/schema/catalogue";
import { newProductId } from "../util/ids";
import type { Catalogue, KnownSku } from "./plan-import";

/** MySQL has every answered write, and Lua checks each count again when it is applied. */
export function shopCatalogue(db: Database, shopId: number): Catalogue {
  return {
    findSkus: (keys) => findSkus(db, shopId, keys),
    findProducts: (names) =>
      db
        .select({ id: products.id, name: products.name })
        .from(products, { forceIndex: "by_name" })
        .where(and(eq(products.shopId, shopId), inList(products.name, names)))
        .orderBy(desc(products.id)),
    newProductId,
  };
}

/** By key, archived ones too. */
export async function findSkus(db: Database, shopId: number, keys: string[]): Promise<Map<string, KnownSku>> {
  const { key, name, productId, actual, available, archived } = skus;
  // The indexes are named because, just after an import, MySQL's statistics are those of an empty shop.
  const query = db
    .select({ key, name, productId, productName: products.name, actual, available, archived })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, productId)), { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(key, keys)));
  const rows = await plainRows<[Buffer, string, Buffer, string, number, number, number]>(db, query);
  return new Map(
    rows.map(([key, name, productId, productName, actual, available, archived]) => [
      key.toString(),
      { name, productId: productId.toString(), productName, actual, available, archived: archived === 1 },
    ]),
  );
}
