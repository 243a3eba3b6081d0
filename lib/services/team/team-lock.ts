import { eq } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { members } from "../../db/schema/accounts";
import { hasRole, type Role } from "../../stock/access/membership";
import type { Refusal } from "../../stock/results";
import type { Seller } from "../shops/membership";

/** Each member's role, by user id. */
export type Roles = Map<string, Role>;

/** Changes to one team take turns. The members' rows are the lock, since orders read the shop's own row. */
export function withTeamLocked<Outcome>(
  home: Database,
  shopId: number,
  change: (tx: MySql2Database, roles: Roles) => Promise<Outcome>,
): Promise<Outcome> {
  return home.transaction(
    async (tx) => {
      const rows = await tx.select().from(members).where(eq(members.shopId, shopId)).for("update");
      return change(tx, new Map(rows.map(({ userId, role }) => [userId, role])));
    },
    { isolationLevel: "read committed" },
  );
}

/** Checks the role again under the lock, or someone who is being removed could still invite themselves back. */
export function changeTeamAs<Outcome>(
  home: Database,
  { shop, user }: Seller,
  least: Role,
  change: (tx: MySql2Database, roles: Roles) => Promise<Outcome>,
): Promise<Outcome | Refusal> {
  return withTeamLocked<Outcome | Refusal>(home, shop.id, async (tx, roles) => {
    const role = roles.get(user.id);
    return role && hasRole(role, least) ? change(tx, roles) : { ok: false, code: "forbidden" };
  });
}
