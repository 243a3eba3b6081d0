// What an operator with a console does behind the engine's back.
import { and, eq } from "drizzle-orm";
import { skus } from "../lib/db/schema/catalogue";
import { fieldOf, shardKey } from "../lib/engine/protocol/keys";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { skuKey, type VersionedStock } from "../lib/stock/records/sku";

type Edit = (context: Context, shop: ShopRef, code: string, numbers: Partial<VersionedStock>) => Promise<void>;

export const editInRedis: Edit = async ({ redis, engine }, shop, code, numbers) => {
  const [key, field] = [shardKey(engine.keyPrefixOf(shop), shop.shard, "skus"), fieldOf(shop.id, skuKey(code))];
  await redis.hset(key, field, JSON.stringify({ ...JSON.parse((await redis.hget(key, field)) ?? "{}"), ...numbers }));
};

export const editInMysql: Edit = async ({ dbOf }, shop, code, numbers) => {
  await dbOf(shop)
    .update(skus)
    .set(numbers)
    .where(and(eq(skus.shopId, shop.id), eq(skus.key, skuKey(code))));
};
