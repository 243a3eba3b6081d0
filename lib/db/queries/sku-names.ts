import { and, eq } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { skuKey, UNNAMED } from "../../stock/records/sku";
import { inChunks } from "../../util/in-chunks";
import { inList } from "../driver/bulk";
import { skuNames } from "../schema/sku-names";

/** Gives the key of the SKU that each of these codes or aliases finds. Where none does, it is a key that no SKU has. */
export async function resolveKeys(
  db: MySql2Database,
  shopId: number,
  codes: string[],
): Promise<(code: string) => string> {
  const keys = new Map<string, string>();
  for (const some of inChunks([...new Set(codes.map(skuKey))])) {
    const rows = await db
      .select()
      .from(skuNames)
      .where(and(eq(skuNames.shopId, shopId), inList(skuNames.name, some)));
    for (const { name, skuKey: key } of rows) keys.set(name, key ?? UNNAMED + name);
  }
  return (code) => keys.get(skuKey(code)) ?? skuKey(code);
}

export async function resolveKey(db: MySql2Database, shopId: number, code: string): Promise<string> {
  return (await resolveKeys(db, shopId, [code]))(code);
}
