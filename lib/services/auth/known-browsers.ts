// A browser that has signed in to an account has its own allowance of guesses, which no stranger can use up.

import { parseCookies } from "better-auth/cookies";
import { and, eq, ne } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { knownBrowsers, users } from "../../db/schema/accounts";
import { BROWSER_COOKIE } from "../../stock/access/membership";
import { digestOf } from "../keys/secret";
import { newLinkToken } from "./link-token";

/** The browser's digest, if it has signed in to this account before. */
export async function findKnownBrowser(
  home: MySql2Database,
  headers: Headers,
  email: string,
): Promise<string | undefined> {
  const [known] = await home
    .select({ digest: knownBrowsers.digest })
    .from(knownBrowsers)
    .innerJoin(users, eq(users.id, knownBrowsers.userId))
    .where(and(eq(users.email, email), eq(knownBrowsers.digest, digestOf(tokenOf(headers) ?? ""))));
  return known?.digest;
}

/** Gives the value for the browser's cookie. People who share a browser share one. */
export async function rememberBrowser(home: MySql2Database, headers: Headers, userId: string): Promise<string> {
  const token = tokenOf(headers) ?? newLinkToken().token;
  await home
    .insert(knownBrowsers)
    .values({ userId, digest: digestOf(token) })
    .onDuplicateKeyUpdate({ set: { userId } });
  return token;
}

/** All but the one that sent `kept`. */
export async function forgetBrowsers(home: MySql2Database, userId: string, kept = new Headers()): Promise<void> {
  await home
    .delete(knownBrowsers)
    .where(and(eq(knownBrowsers.userId, userId), ne(knownBrowsers.digest, digestOf(tokenOf(kept) ?? ""))));
}

function tokenOf(headers: Headers): string | undefined {
  const token = parseCookies(headers.get("cookie") ?? "").get(BROWSER_COOKIE);
  return token?.match(/^[0-9a-f]{40}$/)?.[0];
}
