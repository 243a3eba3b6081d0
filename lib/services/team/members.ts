import { and, eq, isNull } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { members } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import type { AccountRefusal, Role } from "../../stock/membership";
import type { Result } from "../../stock/results";
import type { ChangeRole } from "../../stock/team";
import { forgetUser } from "../access";
import type { Context } from "../context";
import type { Seller } from "../membership";
import { changeTeamAs, type Roles } from "./team-lock";

export type TeamResult = Result | AccountRefusal;

export function changeRole({ db }: Context, seller: Seller, { userId, role }: ChangeRole): Promise<TeamResult> {
  return changeTeamAs(db, seller, "owner", (tx, roles) => setRole(tx, roles, seller.shop.id, userId, role));
}

export function removeMember({ db }: Context, seller: Seller, { userId }: { userId: string }): Promise<TeamResult> {
  return changeTeamAs(db, seller, "owner", (tx, roles) => setRole(tx, roles, seller.shop.id, userId, null));
}

export function leaveShop({ db }: Context, seller: Seller): Promise<TeamResult> {
  return changeTeamAs(db, seller, "viewer", (tx, roles) => setRole(tx, roles, seller.shop.id, seller.user.id, null));
}

/** No role takes the member off the team. */
async function setRole(
  tx: MySql2Database,
  roles: Roles,
  shopId: number,
  userId: string,
  role: Role | null,
): Promise<TeamResult> {
  if (!roles.has(userId)) return { ok: false, code: "not_found" };
  if (role !== "owner") {
    if (![...roles].some(([id, held]) => id !== userId && held === "owner")) return { ok: false, code: "last_owner" };
    // Links that they made as an owner would let them back in.
    await tx
      .delete(invitations)
      .where(and(eq(invitations.shopId, shopId), eq(invitations.invitedBy, userId), isNull(invitations.usedBy)));
  }
  const member = and(eq(members.shopId, shopId), eq(members.userId, userId));
  await (role ? tx.update(members).set({ role }).where(member) : tx.delete(members).where(member));
  forgetUser(userId);
  return { ok: true };
}
