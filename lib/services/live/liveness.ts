import { and, eq, sql } from "drizzle-orm";
import { isSellersShop } from "../../db/queries/shops";
import { authSettings, members } from "../../db/schema/accounts";
import { liveness } from "../../db/schema/installation";
import { shopDirectory } from "../../db/schema/shops";
import { type Liveness, type LivenessView, SetLive } from "../../stock/installation/liveness";
import type { Result } from "../../stock/results";
import { randomId } from "../../util/ids";
import type { Context } from "../context";
import type { Seller } from "../shops/membership";
import { defineRead, defineWrite, NO_INPUT } from "../use-case";
import { addressOf, homeOf, type Mysql, sight } from "./home";

/** A new installation is live where it is first opened, and so is one from before this was recorded. */
export async function recordFirstHome(mysql: Mysql): Promise<void> {
  const seen = await sight(mysql);
  if (seen.stored) return;
  await mysql.home
    .insert(liveness)
    .values({ singleton: 1, isLive: true, claim: randomId(), ...(await homeOf(mysql, seen)) })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
}

export async function readLiveness({ home }: Pick<Mysql, "home">): Promise<Liveness> {
  const [row] = await home.select().from(liveness);
  const takenAt = row?.takenAtMs ? new Date(row.takenAtMs).toISOString() : null;
  return { isLive: row?.isLive ?? true, origin: row?.origin ?? null, takenAt };
}

/** For whoever runs the installation. Every server follows within a second. */
export async function setLive(mysql: Mysql, { isLive }: SetLive): Promise<void> {
  const { home } = mysql;
  if (!isLive) {
    await home.update(liveness).set({ isLive, origin: sql`COALESCE(${liveness.origin}, 'declared')` });
    return;
  }
  const seen = await sight(mysql);
  if (seen.stored?.isLive && addressOf(seen.stored) === addressOf(seen.here)) return;
  await home.update(liveness).set({ isLive, claim: randomId(), ...(await homeOf(mysql, seen)) });
}

export const viewLiveness = defineRead(
  { input: NO_INPUT, role: "viewer" },
  async (context, seller: Seller): Promise<Result<LivenessView>> => {
    const found = await readLiveness(context);
    return { ok: true, ...found, mayDecide: found.origin !== null && (await mayDecide(context, seller)) };
  },
);

// The role in this shop does not decide it: the work asks who may speak for all of them.
export const decideLiveness = defineWrite(
  { input: SetLive, role: "viewer" },
  async (context, seller: Seller, command): Promise<Result> => {
    if (!(await mayDecide(context, seller))) return { ok: false, code: "forbidden" };
    await setLive(context, command);
    context.log.warn({ by: seller.actor }, command.isLive ? "Declared the live installation" : "Declared a copy");
    return { ok: true };
  },
);

/** It speaks for every shop, and any member can open a shop of their own: so owning one is not enough. */
async function mayDecide({ home }: Context, { user }: Seller): Promise<boolean> {
  if (await home.$count(authSettings, eq(authSettings.ownerId, user.id))) return true;
  const roles = await home
    .selectDistinct({ role: members.role })
    .from(shopDirectory)
    .leftJoin(members, and(eq(members.shopId, shopDirectory.id), eq(members.userId, user.id)))
    .where(and(eq(shopDirectory.kind, "real"), isSellersShop()));
  return roles.length === 1 && roles[0]?.role === "owner";
}
