import { and, eq, isNull } from "drizzle-orm";
import { users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import type { Context } from "../context";
import { endAccess } from "./passwords";

/** Disabling also ends every way in that the account has opened. False where there is no such account. */
export function setAccountDisabled(context: Context, email: string, disabled: boolean): Promise<boolean> {
  return context.db.transaction(async (tx) => {
    // The lock holds back a session that is being made, whose maker then finds the account disabled.
    const [user] = await tx.select({ id: users.id }).from(users).where(eq(users.email, email)).for("update");
    if (!user) return false;
    await tx.update(users).set({ disabled }).where(eq(users.id, user.id));
    if (disabled) {
      await tx.delete(invitations).where(and(eq(invitations.invitedBy, user.id), isNull(invitations.usedBy)));
      await endAccess(context, tx, user.id);
    }
    return true;
  });
}
