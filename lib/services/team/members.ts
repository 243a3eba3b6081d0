import { and, eq } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { members } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import type { AccountRefusal, Role } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import { ChangeRole, OfMember } from "../../stock/views/team";
import type { Paused } from "../../stock/views/webhooks";
import { forgetUser } from "../auth/stand-ins";
import type { Context } from "../context";
import type { Seller } from "../shops/membership";
import { defineWrite, NO_INPUT } from "../use-case";
import { leavingOwner, pauseWebhooksOf } from "../webhooks/holders";
import { isOpenInvitation, REVOKED } from "./invitations";
import { changeTeamAs, type Roles } from "./team-lock";

export type TeamResult = Result<Paused> | AccountRefusal;

export const changeRole = defineWrite(
  { input: ChangeRole, role: "owner" },
  (context, seller: Seller, { userId, role }): Promise<TeamResult> =>
    changeTeamAs(context.home, seller, "owner", (tx, roles) =>
      setRole(context, tx, roles, seller.shop.id, userId, role),
    ),
);

export const removeMember = defineWrite(
  { input: OfMember, role: "owner" },
  (context, seller: Seller, { userId }): Promise<TeamResult> =>
    changeTeamAs(context.home, seller, "owner", (tx, roles) =>
      setRole(context, tx, roles, seller.shop.id, userId, null),
    ),
);

export const leaveShop = defineWrite(
  { input: NO_INPUT, role: "viewer" },
  (context, seller: Seller): Promise<TeamResult> =>
    changeTeamAs(context.home, seller, "viewer", (tx, roles) =>
      setRole(context, tx, roles, seller.shop.id, seller.user.id, null),
    ),
);

/** No role takes the member off the team. */
async function setRole(
  context: Context,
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
      .update(invitations)
      .set(REVOKED)
      .where(and(eq(invitations.shopId, shopId), eq(invitations.invitedBy, userId), isOpenInvitation()));
  }
  const member = and(eq(members.shopId, shopId), eq(members.userId, userId));
  await (role ? tx.update(members).set({ role }).where(member) : tx.delete(members).where(member));
  const stepsDown = roles.get(userId) === "owner" && role !== "owner";
  const pausedWebhooks = stepsDown ? await pauseWebhooksOf(tx, leavingOwner(userId, [shopId])) : [];
  await forgetUser(context, userId);
  return { ok: true, pausedWebhooks };
}
