import { eq } from "drizzle-orm";
import { insertShop } from "../lib/db/queries/shops";
import { shopDirectory, shops } from "../lib/db/schema/shops";
import type { Caller, ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";

/** For a test that has only the id, as the API gives it. */
export async function shopOf({ home }: Context, id: number | string) {
  const [shop] = await home
    .select()
    .from(shopDirectory)
    .where(eq(shopDirectory.id, Number(id)));
  return shop;
}

/** Makes a shop on a shard that has one already, which `insertShop` does only once every shard has. */
export async function insertNeighbour({ home, dbOf }: Context, { shard }: ShopRef): Promise<ShopRef> {
  const lasting = { kind: "real", shard, createdAtMs: 0 } as const;
  const [{ insertId: id }] = await home.insert(shopDirectory).values({ ...lasting, name: "Next door" });
  await dbOf({ id, shard })
    .insert(shops)
    .values({ ...lasting, id });
  return { id, shard };
}

/** Makes a shop on another shard of the same database. */
export async function createShopBeside(context: Context, { shard }: ShopRef): Promise<Caller> {
  for (;;) {
    const shop = await insertShop(context, "Test shop", "real");
    const isBeside = shop.shard !== shard && context.placement.siteOf(shop.shard) === context.placement.siteOf(shard);
    if (isBeside) return { shop: { id: shop.id, shard: shop.shard }, actor: "key:test" };
  }
}
