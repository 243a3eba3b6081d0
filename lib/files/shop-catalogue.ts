import { and, desc, eq, gt, sql } from "drizzle-orm";
import { inList, plainRows } from "../db/bulk";
import type { Database } from "../db/database";
import { products, skus } from "../db/schema/catalogue";
import { ledger } from "../db/schema/ledger";
import { newProductId } from "../util/ids";
import type { Catalogue, KnownSku } from "./plan-import";

const ODD_CHARACTER = String.raw`(?! )[\p{Cf}\p{Zs}]`;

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
    async findOddCodes() {
      // The first test is far cheaper, and spares most codes the second.
      const isOdd = sql`LENGTH(${skus.code}) > CHAR_LENGTH(${skus.code}) AND ${skus.code} REGEXP ${ODD_CHARACTER}`;
      const rows = await db
        .select({ code: skus.code })
        .from(skus, { forceIndex: "PRIMARY" })
        .where(and(eq(skus.shopId, shopId), isOdd));
      return rows.map(({ code }) => code);
    },
    newProductId,
  };
}

export async function hasStock(db: Database, shopId: number): Promise<boolean> {
  const found = await db
    .select({ actual: skus.actual })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), eq(skus.archived, false), gt(skus.actual, 0)))
    .limit(1);
  return found.length > 0;
}

/** The actual that each of these SKUs was last created with under this note. */
export async function findCreated(
  db: Database,
  shopId: number,
  keys: string[],
  note: string,
): Promise<Map<string, number>> {
  const rows = await db
    .select({ key: ledger.skuKey, actual: ledger.actual })
    .from(ledger, { forceIndex: "by_sku" })
    .where(
      and(eq(ledger.shopId, shopId), inList(ledger.skuKey, keys), eq(ledger.kind, "create"), eq(ledger.note, note)),
    )
    .orderBy(ledger.seq);
  return new Map(rows.map(({ key, actual }) => [key, actual]));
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
