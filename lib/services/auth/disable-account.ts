import { and, eq, isNull } from "drizzle-orm";
import { members, users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import type { Paused } from "../../stock/views/webhooks";
import type { Context } from "../context";
import { leavingOwner, pauseWebhooksOf } from "../webhooks/holders";
import { endAccess } from "./passwords";

/** Disabling also ends every way in that the account has opened. Undefined where there is no such account. */
export function setAccountDisabled(context: Context, email: string, disabled: boolean): Promise<Paused | undefined> {
  return context.home.transaction(
    async (tx) => {
      // The lock holds back a session that is being made, whose maker then finds the account disabled.
      const [user] = await tx.select({ id: users.id }).from(users).where(eq(users.email, email)).for("update");
      if (!user) return undefined;
      await tx.update(users).set({ disabled }).where(eq(users.id, user.id));
      if (!disabled) return { pausedWebhooks: [] };
      await tx.delete(invitations).where(and(eq(invitations.invitedBy, user.id), isNull(invitations.usedBy)));
      await endAccess(context, tx, user.id);
      const owned = await tx
        .select()
        .from(members)
        .where(and(eq(members.userId, user.id), eq(members.role, "owner")));
      const shopIds = owned.map(({ shopId }) => shopId);
      return { pausedWebhooks: await pauseWebhooksOf(tx, leavingOwner(user.id, shopIds)) };
    },
    { isolationLevel: "read committed" },
  );
}
