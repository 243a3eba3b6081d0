import { and, desc, eq } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { members, users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import { type ActorNames, userActor } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import type { Member, Team } from "../../stock/views/team";
import type { Context } from "../context";
import type { Seller } from "../shops/membership";
import { defineRead, NO_INPUT } from "../use-case";
import { isOpenInvitation } from "./invitations";

export const readTeam = defineRead(
  { input: NO_INPUT, role: "viewer" },
  async ({ home }, seller: Seller): Promise<Result<Team>> => {
    const people = await listMembers(home, seller.shop.id);
    const { id, name, role, expiresAtMs } = invitations;
    const open =
      seller.role === "owner"
        ? await home
            .select({ id, name, role, expiresAtMs })
            .from(invitations)
            .where(and(eq(invitations.shopId, seller.shop.id), isOpenInvitation()))
            .orderBy(desc(id))
        : [];
    const team = people.map((person) => ({ ...person, you: person.id === seller.user.id }));
    return { ok: true, members: team, invitations: open };
  },
);

/** What the history calls each member. Two of one name are told apart by their emails. */
export async function nameMembers({ home }: Context, shopId: number): Promise<ActorNames> {
  const people = await listMembers(home, shopId);
  return Object.fromEntries(
    people.map((person) => {
      const shared = people.some(({ id, name }) => name === person.name && id !== person.id);
      return [userActor(person), shared ? `${person.name} (${person.email})` : person.name];
    }),
  );
}

/** By name alone, so that a row stays in place when its role is changed. */
function listMembers(home: Database, shopId: number): Promise<Omit<Member, "you">[]> {
  return home
    .select({ id: users.id, name: users.name, email: users.email, role: members.role, disabled: users.disabled })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(eq(members.shopId, shopId))
    .orderBy(users.name, users.email);
}
