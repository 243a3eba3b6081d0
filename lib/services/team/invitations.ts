import { and, eq, gt, isNull, type SQL } from "drizzle-orm";
import { invitations } from "../../db/schema/links";
import { type AccountRefusal, INVITATION_DAYS } from "../../stock/access/membership";
import { DAY_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { Invite, OfInvitation } from "../../stock/views/team";
import { newLinkToken } from "../auth/link-token";
import type { Seller } from "../shops/membership";
import { defineWrite } from "../use-case";
import { changeTeamAs } from "./team-lock";

export const REVOKED = { expiresAtMs: 0 };

/** Its answer is the only time that the token is known. The same `requestId` gives the same link again. */
export const invite = defineWrite(
  { input: Invite, role: "owner" },
  ({ home }, seller: Seller, { name, role, requestId }): Promise<Result<{ token: string }>> =>
    changeTeamAs(home, seller, "owner", async (tx) => {
      const { token, digest } = newLinkToken(requestId && `invitation ${seller.shop.id} ${requestId}`);
      const expiresAtMs = Date.now() + INVITATION_DAYS * DAY_MS;
      await tx
        .insert(invitations)
        .values({ shopId: seller.shop.id, digest, name, role, invitedBy: seller.user.id, expiresAtMs })
        .onDuplicateKeyUpdate({ set: { digest } });
      return { ok: true, token };
    }),
);

export const revokeInvitation = defineWrite(
  { input: OfInvitation, role: "owner" },
  ({ home }, seller: Seller, { id }): Promise<Result | AccountRefusal> =>
    changeTeamAs(home, seller, "owner", async (tx): Promise<Result | AccountRefusal> => {
      const own = and(eq(invitations.shopId, seller.shop.id), eq(invitations.id, id));
      const [invitation] = await tx.select().from(invitations).where(own);
      if (!invitation) return { ok: false, code: "not_found" };
      if (invitation.usedBy) return { ok: false, code: "invitation_used" };
      await tx.update(invitations).set(REVOKED).where(own);
      return { ok: true };
    }),
);

export function isOpenInvitation(): SQL | undefined {
  return and(isNull(invitations.usedBy), gt(invitations.expiresAtMs, Date.now()));
}
