// A webhook reads the shop's events on someone's authority, and stops when that ends.
import { and, eq, inArray, isNull, type SQL } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { members, users } from "../../db/schema/accounts";
import { apiKeys } from "../../db/schema/api-keys";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import type { Caller } from "../../engine/types";
import type { User } from "../../stock/access/membership";
import type { Refusal } from "../../stock/results";
import type { PausedWebhook } from "../../stock/views/webhooks";
import type { Context } from "../context";

/** A read-write key, or an owner. */
export type Manager = Caller & ({ keyId: number } | { user: User });

/** A key or an owner whose access ends. */
export interface Leaver {
  holder: string;
  cause: NonNullable<WebhookRow["accessLost"]>;
  /** Where it could manage webhooks, and since when. */
  shopIds: number[];
  sinceMs: number;
}

export function holderOf(who: { keyId: number } | { user: Pick<User, "id"> }): string {
  return "keyId" in who ? `key:${who.keyId}` : `user:${who.user.id}`;
}

export function leavingKey({ id, shopId, access, createdAtMs }: typeof apiKeys.$inferSelect): Leaver {
  const shopIds = access === "write" && shopId !== null ? [shopId] : [];
  return { holder: holderOf({ keyId: id }), cause: "key_revoked", shopIds, sinceMs: createdAtMs };
}

export function leavingOwner(id: string, shopIds: number[]): Leaver {
  return { holder: holderOf({ user: { id } }), cause: "owner_removed", shopIds, sinceMs: 0 };
}

/** Checks the manager's access again, under the lock that ending it takes, so that no change slips in behind that. */
export function changeWebhooksAs<Outcome>(
  { home }: Context,
  manager: Manager,
  change: (tx: MySql2Database) => Promise<Outcome>,
): Promise<Outcome | Refusal> {
  return home.transaction(async (tx) => (await lockAccess(tx, manager)) ?? change(tx), {
    isolationLevel: "read committed",
  });
}

async function lockAccess(tx: MySql2Database, manager: Manager): Promise<Refusal | undefined> {
  if ("keyId" in manager) {
    const [key] = await tx.select().from(apiKeys).where(eq(apiKeys.id, manager.keyId)).for("update");
    return key?.revokedAtMs === null ? undefined : { ok: false, code: "unauthorized" };
  }
  const { shop, user } = manager;
  // The member before the user, as in a change to the team.
  const [member] = await tx
    .select()
    .from(members)
    .where(and(eq(members.shopId, shop.id), eq(members.userId, user.id)))
    .for("update");
  const [account] = await tx.select().from(users).where(eq(users.id, user.id)).for("update");
  return member?.role === "owner" && !account?.disabled ? undefined : { ok: false, code: "forbidden" };
}

/** One whose maker is not known counts as that of anyone who could have made it. */
function isHeldBy(leaver: Leaver, holder: string | null, { createdAtMs }: WebhookRow): boolean {
  return holder === null ? leaver.sinceMs <= createdAtMs : holder === leaver.holder;
}

function heldBy(leaver: Leaver, rows: WebhookRow[]): WebhookRow[] {
  return rows.filter((row) => isHeldBy(leaver, row.holder, row)).sort((a, b) => a.createdAtMs - b.createdAtMs);
}

function summaryOf({ shopId, id, url }: WebhookRow): PausedWebhook {
  return { shopId: `${shopId}`, id, url };
}

/** Those that `pauseWebhooksOf` would pause. */
export async function findWebhooksOf(home: MySql2Database, leaver: Leaver): Promise<PausedWebhook[]> {
  const rows = await home.select().from(webhooks).where(inArray(webhooks.shopId, leaver.shopIds));
  return heldBy(leaver, rows).map(summaryOf);
}

/** For the transaction that ends the access, once it has the lock. A second time, it names the same webhooks. */
export async function pauseWebhooksOf(tx: MySql2Database, leaver: Leaver): Promise<PausedWebhook[]> {
  const rows = await tx.select().from(webhooks).where(inArray(webhooks.shopId, leaver.shopIds)).for("update");
  const among = (some: WebhookRow[]): SQL =>
    inArray(
      webhooks.key,
      some.map(({ key }) => key),
    );
  const held = heldBy(leaver, rows);
  await tx
    .update(webhooks)
    .set({ accessLost: leaver.cause })
    .where(and(among(held), isNull(webhooks.accessLost)));
  // A secret lets its holder forge messages, but not read any, so that alone pauses nothing.
  const exposed = rows.filter((row) => isHeldBy(leaver, row.secretHolder, row));
  await tx.update(webhooks).set({ isSecretExposed: true }).where(among(exposed));
  return held.map(summaryOf);
}
