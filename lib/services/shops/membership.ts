import { and, eq, ne, notExists } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { insertShop, type Shop } from "../../db/queries/shops";
import { authSettings, members, users } from "../../db/schema/accounts";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import { type MemberShop, type Role, type User, userActor } from "../../stock/access/membership";
import type { Context } from "../context";

/** A signed-in member of a shop. */
export interface Seller extends Caller {
  shop: Shop;
  user: User;
  role: Role;
}

export async function findSeller({ db }: Context, user: User, shopId: number): Promise<Seller | undefined> {
  let [found] = await selectMemberships(db, user, shopId);
  if (!found && (await adoptShops(db, user))) [found] = await selectMemberships(db, user, shopId);
  return found && { ...found, user, actor: userActor(user) };
}

/** Oldest first. */
export async function listMemberShops({ db }: Context, user: User): Promise<MemberShop[]> {
  await adoptShops(db, user);
  return (await selectMemberships(db, user)).map(toMemberShop);
}

export function toMemberShop({ shop, role }: Pick<Seller, "shop" | "role">): MemberShop {
  return { id: shop.id, name: shop.name, demo: shop.kind === "demo", role };
}

/** Someone who has been removed from every shop keeps an account, but must not start afresh with it. */
export async function mayOpenShop({ db }: Context, user: User): Promise<boolean> {
  return (await adoptShops(db, user)) || (await selectMemberships(db, user)).length > 0;
}

/** `existed`: the person already owned a shop of this name and kind, as after a lost answer, and that is the one given. */
export async function createOwnShop(
  { db }: Context,
  user: User,
  name: string,
  kind: "real" | "demo",
): Promise<Seller & { existed: boolean }> {
  // One transaction: a shop seen without members would go to the installation's owner.
  return db.transaction(
    async (tx) => {
      // Locked, so that a second try waits for the first.
      await tx.select({ id: users.id }).from(users).where(eq(users.id, user.id)).for("update");
      const known = (await selectMemberships(tx, user)).find(
        ({ shop, role }) => role === "owner" && shop.kind === kind && shop.name === name,
      );
      const shop = known?.shop ?? (await insertShop(tx, name, kind));
      if (!known) await tx.insert(members).values({ shopId: shop.id, userId: user.id, role: "owner" });
      return { shop, user, role: "owner", actor: userActor(user), existed: Boolean(known) };
    },
    { isolationLevel: "read committed" },
  );
}

function selectMemberships(db: MySql2Database, user: User, shopId?: number): Promise<{ shop: Shop; role: Role }[]> {
  return db
    .select({ shop: shops, role: members.role })
    .from(members)
    .innerJoin(shops, eq(shops.id, members.shopId))
    .where(and(eq(members.userId, user.id), shopId === undefined ? undefined : eq(members.shopId, shopId)))
    .orderBy(shops.id);
}

/**
 * The command line makes shops without members, perhaps before anyone has an account. They become the installation's
 * owner's when that person next looks. Answers whether `user` is that person.
 */
async function adoptShops(db: Database, user: User): Promise<boolean> {
  if (!(await db.$count(authSettings, eq(authSettings.ownerId, user.id)))) return false;
  const unowned = await db
    .select({ shopId: shops.id })
    .from(shops)
    .where(and(ne(shops.kind, "simulation"), notExists(db.select().from(members).where(eq(members.shopId, shops.id)))));
  if (unowned.length > 0) {
    await db
      .insert(members)
      .values(unowned.map(({ shopId }) => ({ shopId, userId: user.id, role: "owner" as const })))
      .onDuplicateKeyUpdate({ set: { userId: user.id } });
  }
  return true;
}
