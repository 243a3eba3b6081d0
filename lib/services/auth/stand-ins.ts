// Sessions live in MySQL. So that its outage does not lock out those who are already here, the last answer for each
// stands in while it is away, for reading only.

import { hash } from "node:crypto";
import { parseCookies } from "better-auth/cookies";
import { LRUCache } from "lru-cache";
import { SESSION_COOKIE } from "../../stock/access/membership";
import type { Context } from "../context";
import type { Seller } from "../shops/membership";

const KEEP_MS = 60 * 60_000;
/** Covers the time until a revocation commits, and servers' clocks that differ. */
const DOUBT_MS = 10_000;

export interface StandIn {
  seller: Seller;
  session: string;
  seenAtMs: number;
}

const standIns = new LRUCache<string, StandIn>({ max: 5_000, ttl: KEEP_MS });

/** Keeps MySQL's latest answer for this session and shop. No seller stands for a refusal. */
export function noteAccess(headers: Headers, shopId: string, seller: Seller | undefined): void {
  const session = sessionOf(headers);
  standIns.set(`${session} ${shopId}`, seller && { seller, session, seenAtMs: Date.now() });
}

export function findStandIn(headers: Headers, shopId: string): StandIn | undefined {
  return standIns.get(`${sessionOf(headers)} ${shopId}`);
}

/** Whether another server has ended this access since. With Redis away as well, there is nothing left to read. */
export async function wasRevoked(context: Context, { seller, session, seenAtMs }: StandIn): Promise<boolean> {
  const times = await Promise.all(
    [seller.user.id, session].map((subject) => context.redis.get(keyOf(context, subject)).catch(() => null)),
  );
  return times.some((revokedAtMs) => revokedAtMs !== null && seenAtMs < Number(revokedAtMs) + DOUBT_MS);
}

export function forgetSession(context: Context, headers: Headers): Promise<void> {
  return revoke(context, sessionOf(headers));
}

/** For when a person loses access, so that no old answer stands in for them on any server. */
export function forgetUser(context: Context, userId: string): Promise<void> {
  return revoke(context, userId);
}

async function revoke(context: Context, subject: string): Promise<void> {
  for (const [key, { seller, session }] of [...standIns]) {
    if (seller.user.id === subject || session === subject) standIns.delete(key);
  }
  // A Redis that is away must not keep an owner from removing someone.
  await context.redis.set(keyOf(context, subject), Date.now(), "PX", KEEP_MS + DOUBT_MS).catch(() => {});
}

function keyOf({ engine }: Context, subject: string): string {
  return `${engine.keyPrefix}revoked:${subject}`;
}

/** A hash, since it may be written to Redis. */
function sessionOf(headers: Headers): string {
  return hash("sha256", parseCookies(headers.get("cookie") ?? "").get(SESSION_COOKIE) ?? "");
}
