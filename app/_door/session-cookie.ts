import { cookies, headers } from "next/headers";
import { SESSION_COOKIE } from "@/lib/services/auth/better-auth";
import { BROWSER_COOKIE } from "@/lib/services/auth/known-browsers";
import type { SignInResult } from "@/lib/services/auth/sessions";
import type { AccountRefusal } from "@/lib/stock/access/membership";

// Longer than any session: MySQL decides when that ends, and a page cannot renew a cookie.
const COOKIE_SECONDS = 365 * 24 * 60 * 60;

/** Puts a new session and the browser's own mark in cookies, and keeps them out of the action's answer. */
export async function keepSession(result: SignInResult): Promise<{ ok: true } | AccountRefusal> {
  if (!result.ok) return result;
  // The browser's own word on its scheme, which holds behind any proxy. A Secure cookie would be dropped on a LAN.
  const secure = (await headers()).get("origin")?.startsWith("https:");
  const options = { httpOnly: true, sameSite: "lax", secure, maxAge: COOKIE_SECONDS } as const;
  const jar = await cookies();
  jar.set(SESSION_COOKIE, result.sessionCookie, options);
  jar.set(BROWSER_COOKIE, result.browserCookie, options);
  return { ok: true };
}
