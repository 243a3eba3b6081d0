import type { Actor } from "../records/ledger";

/** From least to most: each may do all that those before it may. */
export const ROLES = ["viewer", "staff", "owner"] as const;
export type Role = (typeof ROLES)[number];

export function hasRole(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

export interface User {
  id: string;
  name: string;
  email: string;
}

/** A shop as one of its members sees it. */
export interface MemberShop {
  id: number;
  name: string;
  /** A sandbox with a made-up catalogue. */
  demo: boolean;
  role: Role;
}

/** What a shop may never take up. Its menu leaves out those that it has not. */
export type Feature = "sales" | "counting" | "suppliers" | "deliveries" | "costs" | "simulator" | "connections";

export function userActor(user: User): Actor {
  return `user:${user.email}`;
}

export type ActorNames = Partial<Record<Actor, string>>;

export const INVITATION_DAYS = 7;
export const MIN_PASSWORD_CHARACTERS = 10;
export const MAX_PASSWORD_CHARACTERS = 128;

/** Why a one-time link no longer opens anything. */
export type LinkEnd = "used" | "revoked" | "expired";

/** Refusals that only the dashboard's doors give. */
export type AccountRefusal = { ok: false } & (
  | { code: "wrong_credentials" | "wrong_password" | "email_taken" | "invitation_used" | "last_owner" }
  | { code: "link_invalid"; why?: LinkEnd }
  | { code: "shop_not_empty" }
  | { code: "too_many_attempts"; waitMinutes: number }
);

export const SESSION_COOKIE = "stockade_session";
/** Outlasts a sign-out, and by itself opens nothing. */
export const BROWSER_COOKIE = "stockade_browser";

export interface SessionCookies {
  sessionCookie: string;
  browserCookie: string;
}
