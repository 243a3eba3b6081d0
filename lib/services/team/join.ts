import { and, eq } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { z } from "zod";
import { members, users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import { shopDirectory } from "../../db/schema/shops";
import type { AccountRefusal, LinkEnd, Role, User } from "../../stock/access/membership";
import { LINK_INVALID, OfLink } from "../auth/link-token";
import { insertUser, NewUser } from "../auth/users";
import type { Context } from "../context";
import { digestOf } from "../keys/secret";
import { findSeller } from "../shops/membership";
import { defineWrite } from "../use-case";
import { isOpenInvitation, REVOKED } from "./invitations";
import { type Roles, withTeamLocked } from "./team-lock";

export const JoinAsNewUser = NewUser.extend(OfLink.shape);

export type JoinResult = { ok: true; shopId: number } | AccountRefusal;

export interface Invitation {
  shopId: number;
  shopName: string;
  inviter: string;
  role: Role;
  /** Undefined while it is open. */
  end: LinkEnd | undefined;
  usedBy: string | null;
}

export async function findInvitation({ home }: Context, token: string): Promise<Invitation | undefined> {
  const [found] = await home
    .select({ row: invitations, shopName: shopDirectory.name, inviter: users.name })
    .from(invitations)
    .innerJoin(shopDirectory, eq(shopDirectory.id, invitations.shopId))
    .innerJoin(users, eq(users.id, invitations.invitedBy))
    .where(eq(invitations.digest, digestOf(token)));
  if (!found) return undefined;
  const { row, ...names } = found;
  const { shopId, role, usedBy, expiresAtMs } = row;
  const lapsed = expiresAtMs === REVOKED.expiresAtMs ? "revoked" : expiresAtMs <= Date.now() ? "expired" : undefined;
  return { shopId, ...names, role, usedBy, end: usedBy ? "used" : lapsed };
}

/** Someone who is on the team already keeps their role, and leaves the link for whoever it was meant for. */
export const joinShop = defineWrite(
  { input: OfLink, role: "user" },
  async (context, user: User, { token }): Promise<JoinResult> => {
    const invitation = await findInvitation(context, token);
    const secondTry = invitation?.usedBy === user.id && (await findSeller(context, user, invitation.shopId));
    if (secondTry) return { ok: true, shopId: invitation.shopId };
    return withInvitation(context, token, async (_tx, roles, admit) => {
      if (!roles.has(user.id)) await admit(user);
    });
  },
);

export function joinAsNewUser(context: Context, command: z.output<typeof JoinAsNewUser>): Promise<JoinResult> {
  return withInvitation(context, command.token, async (tx, _roles, admit) => {
    if (await tx.$count(users, eq(users.email, command.email))) return { ok: false, code: "email_taken" };
    await admit(await insertUser(tx, command));
  });
}

/** `admit` uses the invitation up. */
async function withInvitation(
  context: Context,
  token: string,
  use: (tx: MySql2Database, roles: Roles, admit: (user: User) => Promise<void>) => Promise<AccountRefusal | undefined>,
): Promise<JoinResult> {
  const invitation = await findInvitation(context, token);
  if (!invitation || invitation.end) return { ok: false, code: "link_invalid", why: invitation?.end };
  const { shopId, role } = invitation;
  return withTeamLocked(context.home, shopId, async (tx, roles) => {
    const ofToken = eq(invitations.digest, digestOf(token));
    if (!(await tx.$count(invitations, and(ofToken, isOpenInvitation())))) return LINK_INVALID;
    const refusal = await use(tx, roles, async ({ id }) => {
      await tx.update(invitations).set({ usedBy: id }).where(ofToken);
      await tx.insert(members).values({ shopId, userId: id, role });
    });
    return refusal ?? { ok: true, shopId };
  });
}
