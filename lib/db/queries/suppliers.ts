import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { skuKey } from "../../stock/records/sku";
import { inList } from "../driver/bulk";
import { suppliers } from "../schema/suppliers";

/** Makes those that are new, and gives each of `names` its stored spelling, or its successor's. */
export async function ensureSuppliers(
  db: MySql2Database,
  shopId: number,
  names: string[],
): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  // In key order, so that two callers cannot wait for each other. The sort is stable: the first spelling stays first.
  const rows = [...new Set(names)]
    .map((name) => ({ shopId, key: skuKey(name), name }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  await db
    .insert(suppliers)
    .values(rows)
    .onDuplicateKeyUpdate({ set: { name: sql`${suppliers.name}` } });
  const keys = rows.map(({ key }) => key);
  const found = await db
    .select()
    .from(suppliers)
    .where(and(eq(suppliers.shopId, shopId), inList(suppliers.key, keys)));
  const stored = new Map(found.map(({ key, name, successor }) => [key, successor ?? name]));
  return new Map(rows.map(({ key, name }) => [name, stored.get(key) ?? name]));
}

/** Gives what a supplier is called now. Deliveries and drafts keep the name that they were given. */
export async function findSuccessors(
  db: MySql2Database,
  shopId: number,
): Promise<<Name extends string | null>(name: Name) => Name | string> {
  const former = await db
    .select()
    .from(suppliers)
    .where(and(eq(suppliers.shopId, shopId), isNotNull(suppliers.successor)));
  const successors = new Map(former.map(({ key, successor }) => [key, successor]));
  return (name) => (name && successors.get(skuKey(name))) || name;
}
