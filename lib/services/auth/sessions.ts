import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader } from "better-auth/cookies";
import { z } from "zod";
import type { AccountRefusal, User } from "../../stock/membership";
import type { Context } from "../context";
import { CLIENT_ADDRESS_HEADER, limitGuessing } from "./attempts";
import { openAuth, SESSION_COOKIE } from "./better-auth";

export const Credentials = z.object({ email: z.string().trim().toLowerCase(), password: z.string() });
export type Credentials = z.output<typeof Credentials>;

export type SignInResult = { ok: true; sessionCookie: string } | AccountRefusal;

export function signIn(context: Context, headers: Headers, credentials: Credentials): Promise<SignInResult> {
  const guesser = { address: headers.get(CLIENT_ADDRESS_HEADER) ?? "", email: credentials.email };
  return limitGuessing(context.db, guesser, () => startSession(context, headers, credentials));
}

/** Has no limit on guesses, so it is only for a password that the same request has just set. */
export async function startSession({ db }: Context, headers: Headers, body: Credentials): Promise<SignInResult> {
  try {
    const answer = await (await openAuth(db)).api.signInEmail({ body, headers, returnHeaders: true });
    const cookie = parseSetCookieHeader(answer.headers.get("set-cookie") ?? "").get(SESSION_COOKIE);
    if (!cookie) throw new Error("better-auth set no session cookie.");
    return { ok: true, sessionCookie: cookie.value };
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) return { ok: false, code: "wrong_credentials" };
    throw error;
  }
}

export async function findSignedInUser({ db }: Context, headers: Headers): Promise<User | undefined> {
  const session = await (await openAuth(db)).api.getSession({ headers });
  return session ? { id: session.user.id, name: session.user.name, email: session.user.email } : undefined;
}

export async function signOut({ db }: Context, headers: Headers): Promise<void> {
  await (await openAuth(db)).api.signOut({ headers });
}
