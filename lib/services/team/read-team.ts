import { and, desc, eq } from "drizzle-orm";
import { members, users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import type { Result } from "../../stock/results";
import type { Team } from "../../stock/views/team";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import type { Seller } from "../shops/membership";
import { isOpenInvitation } from "./invitations";

export function readTeam(context: Context, seller: Seller): Promise<Result<Team>> {
  const { db } = context;
  return orUnavailable<Team>(context, async () => {
    // By name alone, so that a row stays in place when its role is changed.
    const people = await db
      .select({ id: users.id, name: users.name, email: users.email, role: members.role })
      .from(members)
      .innerJoin(users, eq(users.id, members.userId))
      .where(eq(members.shopId, seller.shop.id))
      .orderBy(users.name, users.email);
    const { id, name, role, expiresAtMs } = invitations;
    const open =
      seller.role === "owner"
        ? await db
            .select({ id, name, role, expiresAtMs })
            .from(invitations)
            .where(and(eq(invitations.shopId, seller.shop.id), isOpenInvitation()))
            .orderBy(desc(id))
        : [];
    const team = people.map((person) => ({ ...person, you: person.id === seller.user.id }));
    return { ok: true, members: team, invitations: open };
  });
}
