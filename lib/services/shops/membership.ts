import { and, eq, notExists } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { isSellersShop, markOpen, prepareShop, SHOP_FIELDS, type Shop } from "../../db/queries/shops";
import { authSettings, members, users } from "../../db/schema/accounts";
import { shopDirectory } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import { type MemberShop, type Role, type User, userActor } from "../../stock/access/membership";
import type { Context } from "../context";

/** A signed-in member of a shop. */
export interface Seller extends Caller {
  shop: Shop;
  user: User;
  role: Role;
}

export async function findSeller({ home }: Context, user: User, shopId: number): Promise<Seller | undefined> {
  let [found] = await selectMemberships(home, user, shopId);
  if (!found && (await adoptShops(home, user))) [found] = await selectMemberships(home, user, shopId);
  return found && { ...found, user, actor: userActor(user) };
}

/** Oldest first. */
export async function listMemberShops({ home }: Context, user: User): Promise<MemberShop[]> {
  await adoptShops(home, user);
  return (await selectMemberships(home, user)).map(toMemberShop);
}

export function toMemberShop({ shop, role }: Pick<Seller, "shop" | "role">): MemberShop {
  return { id: shop.id, name: shop.name, demo: shop.kind === "demo", role };
}

/** Someone who has been removed from every shop keeps an account, but must not start afresh with it. */
export async function mayOpenShop({ home }: Context, user: User): Promise<boolean> {
  return (await adoptShops(home, user)) || (await selectMemberships(home, user)).length > 0;
}

/** `existed`: the person already owned a shop of this name and kind, as after a lost answer, and that is the one given. */
export async function createOwnShop(
  { home, placement }: Context,
  user: User,
  name: string,
  kind: "real" | "demo",
): Promise<Seller & { existed: boolean }> {
  const findKnown = async (db: MySql2Database): Promise<Shop | undefined> =>
    (await selectMemberships(db, user)).find(
      ({ shop, role }) => role === "owner" && shop.kind === kind && shop.name === name,
    )?.shop;
  const owner = { user, role: "owner", actor: userActor(user) } as const;
  const earlier = await findKnown(home);
  if (earlier) return { ...owner, shop: earlier, existed: true };

  const shop = await prepareShop(placement, name, kind);
  // One transaction: a shop seen without members would go to the installation's owner.
  return home.transaction(
    async (tx) => {
      // Locked, so that a second try waits for the first. The shop that it has prepared is then never opened.
      await tx.select({ id: users.id }).from(users).where(eq(users.id, user.id)).for("update");
      const known = await findKnown(tx);
      if (known) return { ...owner, shop: known, existed: true };
      await markOpen(tx, shop);
      await tx.insert(members).values({ shopId: shop.id, userId: user.id, role: "owner" });
      return { ...owner, shop, existed: false };
    },
    { isolationLevel: "read committed" },
  );
}

function selectMemberships(home: MySql2Database, user: User, shopId?: number): Promise<{ shop: Shop; role: Role }[]> {
  return home
    .select({ shop: SHOP_FIELDS, role: members.role })
    .from(members)
    .innerJoin(shopDirectory, eq(shopDirectory.id, members.shopId))
    .where(
      and(eq(members.userId, user.id), isSellersShop(), shopId === undefined ? undefined : eq(members.shopId, shopId)),
    )
    .orderBy(shopDirectory.id);
}

/**
 * The command line makes shops without members, perhaps before anyone has an account. They become the installation's
 * owner's when that person next looks. Answers whether `user` is that person.
 */
async function adoptShops(home: Database, user: User): Promise<boolean> {
  if (!(await home.$count(authSettings, eq(authSettings.ownerId, user.id)))) return false;
  const unowned = await home
    .select({ shopId: shopDirectory.id })
    .from(shopDirectory)
    .where(and(isSellersShop(), notExists(home.select().from(members).where(eq(members.shopId, shopDirectory.id)))));
  if (unowned.length > 0) {
    await home
      .insert(members)
      .values(unowned.map(({ shopId }) => ({ shopId, userId: user.id, role: "owner" as const })))
      .onDuplicateKeyUpdate({ set: { userId: user.id } });
  }
  return true;
}
