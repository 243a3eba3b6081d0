import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader } from "better-auth/cookies";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { sessions, users } from "../../db/schema/accounts";
import { type AccountRefusal, SESSION_COOKIE, type SessionCookies, type User } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { defineWrite, NO_INPUT } from "../use-case";
import { CLIENT_ADDRESS_HEADER, limitGuessing } from "./attempts";
import { openAuth } from "./better-auth";
import { findKnownBrowser, rememberBrowser } from "./known-browsers";
import { forgetSession } from "./stand-ins";

export const Credentials = z.object({ email: z.string().trim().toLowerCase(), password: z.string() });
export type Credentials = z.output<typeof Credentials>;

export type SignInResult = ({ ok: true } & SessionCookies) | AccountRefusal;

const WRONG_CREDENTIALS: AccountRefusal = { ok: false, code: "wrong_credentials" };

export const signIn = defineWrite(
  { input: Credentials, role: "anyone" },
  async (context, headers: Headers, credentials): Promise<SignInResult> => {
    const { email } = credentials;
    const own = await findKnownBrowser(context.home, headers, email);
    const guesser = { email, own, address: headers.get(CLIENT_ADDRESS_HEADER) ?? "" };
    return limitGuessing(context.home, guesser, () => startSession(context, headers, credentials));
  },
);

/** Has no limit on guesses, so it is only for a password that the same request has just set. */
export async function startSession({ home }: Context, headers: Headers, body: Credentials): Promise<SignInResult> {
  try {
    const answer = await (await openAuth(home)).api.signInEmail({ body, headers, returnHeaders: true });
    const cookie = parseSetCookieHeader(answer.headers.get("set-cookie") ?? "").get(SESSION_COOKIE);
    if (!cookie) throw new Error("better-auth set no session cookie.");
    const { id } = answer.response.user;
    // After the session is made, so that an account which is disabled meanwhile keeps none.
    if (await home.$count(users, and(eq(users.id, id), eq(users.disabled, true)))) {
      await home.delete(sessions).where(eq(sessions.userId, id));
      return WRONG_CREDENTIALS;
    }
    return { ok: true, sessionCookie: cookie.value, browserCookie: await rememberBrowser(home, headers, id) };
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) return WRONG_CREDENTIALS;
    throw error;
  }
}

export async function findSignedInUser({ home }: Context, headers: Headers): Promise<User | undefined> {
  const session = await (await openAuth(home)).api.getSession({ headers });
  return session ? { id: session.user.id, name: session.user.name, email: session.user.email } : undefined;
}

export const signOut = defineWrite(
  { input: NO_INPUT, role: "anyone" },
  async (context, headers: Headers): Promise<Result> => {
    await forgetSession(context, headers);
    await (await openAuth(context.home)).api.signOut({ headers });
    return { ok: true };
  },
);
