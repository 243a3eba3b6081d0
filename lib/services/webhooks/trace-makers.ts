// 0.2.0 recorded no maker. But until a secret is rotated, the fingerprint of the request that made it covers a name.
import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { members, users } from "../../db/schema/accounts";
import { apiKeys } from "../../db/schema/api-keys";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import { userActor } from "../../stock/access/membership";
import type { Actor } from "../../stock/records/ledger";
import { fingerprintOfCreation } from "./create-webhook";
import { holderOf } from "./holders";

interface Candidate {
  holder: string;
  holderActor: Actor;
  accessLost: WebhookRow["accessLost"];
}

/** Gives each such webhook to its maker, where only one fits, and pauses it if they have lost access already. */
export async function traceMakers(db: Database): Promise<void> {
  for (const row of await db.select().from(webhooks).where(isNull(webhooks.holder))) {
    const [maker, ...others] = (await candidatesFor(db, row)).filter(
      ({ holderActor }) => fingerprintOfCreation(holderActor, row.url, row.types) === row.fingerprint,
    );
    if (!maker || others.length > 0) continue;
    await db
      .update(webhooks)
      .set({ ...maker, secretHolder: maker.holder, isSecretExposed: maker.accessLost !== null })
      .where(and(eq(webhooks.key, row.key), isNull(webhooks.holder), isNull(webhooks.accessLost)));
  }
}

async function candidatesFor(db: Database, { shopId, createdAtMs: madeAtMs }: WebhookRow): Promise<Candidate[]> {
  const keys = await db
    .select()
    .from(apiKeys)
    .where(and(eq(apiKeys.shopId, shopId), eq(apiKeys.access, "write")));
  const people = await db
    .select({ user: users, role: members.role })
    .from(users)
    .leftJoin(members, and(eq(members.userId, users.id), eq(members.shopId, shopId)));
  return [
    ...keys
      .filter(({ createdAtMs, revokedAtMs }) => createdAtMs <= madeAtMs && (revokedAtMs ?? madeAtMs) >= madeAtMs)
      .map(
        ({ id, name, revokedAtMs }): Candidate => ({
          holder: holderOf({ keyId: id }),
          holderActor: `key:${name}`,
          accessLost: revokedAtMs === null ? null : "key_revoked",
        }),
      ),
    ...people.map(
      ({ user, role }): Candidate => ({
        holder: holderOf({ user }),
        holderActor: userActor(user),
        accessLost: role === "owner" && !user.disabled ? null : "owner_removed",
      }),
    ),
  ];
}
