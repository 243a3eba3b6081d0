import { hasRole, type Role } from "../stock/access/membership";
import type { Result } from "../stock/results";
import { within } from "../util/within";
import { findSignedInUser } from "./auth/sessions";
import { findStandIn, noteAccess, type StandIn, wasRevoked } from "./auth/stand-ins";
import type { Context } from "./context";
import { findSeller, type Seller } from "./shops/membership";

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

/** Checks the session, the shop and the role. Throws where MySQL is away and nothing can stand in. */
export async function checkAccess(
  context: Context,
  { headers, shopId, role, reading }: AccessRequest,
): Promise<Access> {
  const lookUp = identify(context, headers, String(shopId)).then((access) => {
    noteAccess(headers, String(shopId), access.ok ? access.seller : undefined);
    return access;
  });
  const standIn = reading && findStandIn(headers, String(shopId));
  const access = await (standIn ? orWhileMysqlIsAway(context, lookUp, standIn) : lookUp);
  return !access.ok || hasRole(access.seller.role, role) ? access : { ok: false, code: "forbidden" };
}

async function identify(context: Context, headers: Headers, shopId: string): Promise<Access> {
  const user = await findSignedInUser(context, headers);
  if (!user) return { ok: false, code: "unauthorized" };
  const seller = SHOP_ID.test(shopId) && (await findSeller(context, user, Number(shopId)));
  return seller ? { ok: true, seller } : { ok: false, code: "not_found", what: "shop" };
}

/** A MySQL that is merely slow is waited for. */
async function orWhileMysqlIsAway(context: Context, lookUp: Promise<Access>, standIn: StandIn): Promise<Access> {
  const { placement } = context;
  const prompt = await within(placement.isGivenUp(placement.home) ? 0 : MYSQL_WAIT_MS, lookUp);
  if (prompt) return prompt;
  const isAway = (await context.engine.health()).mysqlMs === null;
  return isAway && !(await wasRevoked(context, standIn)) ? { ok: true, seller: standIn.seller } : lookUp;
}
