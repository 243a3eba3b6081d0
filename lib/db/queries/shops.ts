import { count, eq, ne } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { checkpoints } from "../schema/shards";
import { type ShopKind, shops } from "../schema/shops";

const SHARD_COUNT = 50;
/** No real shop is given this shard, so its keys and rows can be thrown away. */
export const SIMULATION_SHARD = SHARD_COUNT;

export type Shop = typeof shops.$inferSelect;

export async function insertShop(db: MySql2Database, name: string, kind: ShopKind): Promise<Shop> {
  const shard = kind === "simulation" ? SIMULATION_SHARD : await emptiestShard(db);
  await db.insert(checkpoints).values({ shard }).onDuplicateKeyUpdate({ set: { shard } });
  const [{ insertId }] = await db.insert(shops).values({ name, kind, shard, createdAtMs: Date.now() });
  const shop = await findShop(db, insertId);
  if (!shop) throw new Error(`Shop ${insertId} was deleted as it was created.`);
  return shop;
}

export async function findShop(db: MySql2Database, id: number): Promise<Shop | undefined> {
  const [shop] = await db.select().from(shops).where(eq(shops.id, id));
  return shop;
}

export async function findCurrency(db: MySql2Database, id: number): Promise<string> {
  return (await findShop(db, id))?.currency ?? `${shops.currency.default}`;
}

async function emptiestShard(db: MySql2Database): Promise<number> {
  const used = await db
    .select({ shard: shops.shard, shops: count() })
    .from(shops)
    .where(ne(shops.shard, SIMULATION_SHARD))
    .groupBy(shops.shard);
  const sizes = new Array<number>(SHARD_COUNT).fill(0);
  for (const row of used) sizes[row.shard] = row.shops;
  return sizes.indexOf(Math.min(...sizes));
}
