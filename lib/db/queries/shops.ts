import { and, count, eq, ne, type SQL } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { SHARD_COUNT, SIMULATION_SHARD } from "../../stock/installation/shards";
import type { Placement } from "../placement/placement";
import { checkpoints } from "../schema/shards";
import { type ShopKind, shopDirectory, shops } from "../schema/shops";

const { id, name, kind, shard, createdAtMs } = shopDirectory;
export const SHOP_FIELDS = { id, name, kind, shard, createdAtMs };
export const SHOP_REF_FIELDS = { id, shard };

export type Shop = Pick<typeof shopDirectory.$inferSelect, keyof typeof SHOP_FIELDS>;

/** In the directory: a seller's shop that has been made in full, and is not being deleted. */
export function isSellersShop(): SQL | undefined {
  return and(ne(kind, "simulation"), eq(shopDirectory.state, "open"));
}

export async function insertShop({ placement }: { placement: Placement }, name: string, kind: ShopKind): Promise<Shop> {
  const shop = await prepareShop(placement, name, kind);
  await markOpen(placement.home.db, shop);
  return shop;
}

/** Takes an id, and makes the shop's own row with its shard. Nobody sees the shop until `markOpen`. */
export async function prepareShop(placement: Placement, name: string, kind: ShopKind): Promise<Shop> {
  const shard = kind === "simulation" ? SIMULATION_SHARD : await emptiestShard(placement);
  const facts = { kind, shard, createdAtMs: Date.now() };
  const [{ insertId: id }] = await placement.home.db
    .insert(shopDirectory)
    .values({ ...facts, name, state: "opening", stateAtMs: facts.createdAtMs });
  await placement.dbOf(shard).transaction(async (tx) => {
    await tx.insert(checkpoints).values({ shard }).onDuplicateKeyUpdate({ set: { shard } });
    await tx.insert(shops).values({ id, ...facts });
  });
  return { id, name, ...facts };
}

export async function markOpen(home: MySql2Database, shop: Shop): Promise<void> {
  const [{ affectedRows }] = await home
    .update(shopDirectory)
    .set({ state: "open" })
    .where(and(eq(id, shop.id), eq(shopDirectory.state, "opening")));
  if (affectedRows === 0) throw new Error(`Shop ${shop.id} was deleted as it was created.`);
}

type ShopSettings = Pick<typeof shops.$inferSelect, "currency" | "lowStockThreshold">;

/** The defaults, for a shop that has just been deleted. */
export async function findShopSettings(db: MySql2Database, shopId: number): Promise<ShopSettings> {
  const [shop] = await db.select().from(shops).where(eq(shops.id, shopId));
  return shop ?? { currency: `${shops.currency.default}`, lowStockThreshold: Number(shops.lowStockThreshold.default) };
}

export async function findCurrency(db: MySql2Database, shopId: number): Promise<string> {
  return (await findShopSettings(db, shopId)).currency;
}

/** Of those whose database answers. */
async function emptiestShard(placement: Placement): Promise<number> {
  const used = await placement.home.db.select({ shard, shops: count() }).from(shopDirectory).groupBy(shard);
  const sizes = Array.from({ length: SHARD_COUNT }, (_, number) => {
    const { fault, isSilent } = placement.siteOf(number);
    return fault || isSilent ? Number.POSITIVE_INFINITY : (used.find((row) => row.shard === number)?.shops ?? 0);
  });
  return sizes.indexOf(Math.min(...sizes));
}
