"use server";

import { cookies, headers } from "next/headers";
import type { AccountWrites, InputOf, OutcomeOf, Writes } from "@/components/data/use-cases";
import { sharedCalls } from "@/lib/dashboard/shared-calls";
import { BROWSER_COOKIE, SESSION_COOKIE, type SessionCookies } from "@/lib/stock/access/membership";
import type { Result } from "@/lib/stock/results";
import { sentHeaders } from "./_server/calls";

// Longer than any session: MySQL decides when that ends, and a page cannot renew a cookie.
const COOKIE_SECONDS = 365 * 24 * 60 * 60;

export type AccountOutcome<Name extends keyof AccountWrites> = WithoutCookies<OutcomeOf<AccountWrites[Name]>>;
type WithoutCookies<Outcome> = Outcome extends SessionCookies ? { ok: true } : Outcome;

export async function write<Name extends keyof Writes>(
  shopId: number,
  name: Name,
  input: InputOf<Writes[Name]>,
): Promise<OutcomeOf<Writes[Name]>> {
  return sharedCalls().write(await sentHeaders(), shopId, name, input) as never;
}

/** Outside any shop. A new session goes into cookies, and is kept out of the answer. */
export async function writeToAccount<Name extends keyof AccountWrites>(
  name: Name,
  input: InputOf<AccountWrites[Name]>,
): Promise<AccountOutcome<Name>> {
  const outcome: Result<Partial<SessionCookies>> = await sharedCalls().writeToAccount(await sentHeaders(), name, input);
  const jar = await cookies();
  // This browser is signed out even while MySQL is away to end the session.
  if (name === "signOut") jar.delete(SESSION_COOKIE);
  else if (!outcome.ok || !outcome.sessionCookie) return outcome as never;
  else await keepSession(outcome as SessionCookies);
  return { ok: true } as never;
}

async function keepSession({ sessionCookie, browserCookie }: SessionCookies): Promise<void> {
  // The browser's own word on its scheme, which holds behind any proxy. A Secure cookie would be dropped on a LAN.
  const secure = (await headers()).get("origin")?.startsWith("https:");
  const options = { httpOnly: true, sameSite: "lax", secure, maxAge: COOKIE_SECONDS } as const;
  (await cookies()).set(SESSION_COOKIE, sessionCookie, options).set(BROWSER_COOKIE, browserCookie, options);
}
