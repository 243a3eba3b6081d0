import { parseCookies } from "better-auth/cookies";
import { LRUCache } from "lru-cache";
import { within } from "../engine/within";
import { hasRole, type Role } from "../stock/membership";
import type { Result } from "../stock/results";
import { SESSION_COOKIE } from "./auth/better-auth";
import { findSignedInUser } from "./auth/sessions";
import type { Context } from "./context";
import { findSeller, type Seller } from "./membership";

export interface AccessRequest {
  headers: Headers;
  /** As it came, from a URL or a browser. */
  shopId: unknown;
  /** The least role that may do this. */
  role: Role;
  /** Whether it only reads. */
  reading: boolean;
}

type Access = Result<{ seller: Seller }>;

const SHOP_ID = /^[1-9]\d{0,8}$/;
const MYSQL_WAIT_MS = 2_000;

/**
 * Sessions live in MySQL. So that its outage does not lock out those who are already here, the last answer for each
 * stands in while it is away, for reading only. On `globalThis`, as pages and routes each load this module.
 */
const shared = globalThis as { stockadeLastSeen?: LRUCache<string, Seller> };
shared.stockadeLastSeen ??= new LRUCache({ max: 5_000, ttl: 60 * 60_000 });
const lastSeen = shared.stockadeLastSeen;

/** Checks the session, the shop and the role. Throws where MySQL is away and nothing can stand in. */
export async function checkAccess(
  context: Context,
  { headers, shopId, role, reading }: AccessRequest,
): Promise<Access> {
  const key = `${sessionOf(headers)} ${shopId}`;
  const lookUp = identify(context, headers, String(shopId)).then((access) => {
    if (access.ok) lastSeen.set(key, access.seller);
    else lastSeen.delete(key);
    return access;
  });
  const known = reading && lastSeen.get(key);
  const access = await (known ? orWhileMysqlIsAway(context, lookUp, { ok: true, seller: known }) : lookUp);
  return !access.ok || hasRole(access.seller.role, role) ? access : { ok: false, code: "forbidden" };
}

export function forgetAccess(headers: Headers): void {
  const prefix = `${sessionOf(headers)} `;
  for (const key of [...lastSeen.keys()]) if (key.startsWith(prefix)) lastSeen.delete(key);
}

/** For when a person loses access, so that no old answer stands in for them. */
export function forgetUser(userId: string): void {
  for (const [key, { user }] of [...lastSeen]) if (user.id === userId) lastSeen.delete(key);
}

function sessionOf(headers: Headers): string {
  return parseCookies(headers.get("cookie") ?? "").get(SESSION_COOKIE) ?? "";
}

async function identify(context: Context, headers: Headers, shopId: string): Promise<Access> {
  const user = await findSignedInUser(context, headers);
  if (!user) return { ok: false, code: "unauthorized" };
  const seller = SHOP_ID.test(shopId) && (await findSeller(context, user, Number(shopId)));
  return seller ? { ok: true, seller } : { ok: false, code: "not_found", what: "shop" };
}

/** A MySQL that is merely slow is waited for. */
async function orWhileMysqlIsAway(context: Context, lookUp: Promise<Access>, standIn: Access): Promise<Access> {
  const prompt = await within(MYSQL_WAIT_MS, lookUp);
  if (prompt) return prompt;
  return (await context.engine.health()).mysqlMs === null ? standIn : lookUp;
}
