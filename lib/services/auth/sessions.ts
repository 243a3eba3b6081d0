import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader } from "better-auth/cookies";
import { z } from "zod";
import type { AccountRefusal, User } from "../../stock/membership";
import type { Context } from "../context";
import { limitGuessing } from "./attempts";
import { CLIENT_ADDRESS_HEADER, openAuth, SESSION_COOKIE } from "./better-auth";

export const Credentials = z.object({ email: z.string().trim().toLowerCase(), password: z.string() });
export type Credentials = z.output<typeof Credentials>;

export type SignInResult = { ok: true; sessionCookie: string } | AccountRefusal;

export async function signIn({ db }: Context, headers: Headers, credentials: Credentials): Promise<SignInResult> {
  const auth = await openAuth(db);
  const address = headers.get(CLIENT_ADDRESS_HEADER) ?? "";
  return limitGuessing(db, { address, email: credentials.email }, async (): Promise<SignInResult> => {
    try {
      const answer = await auth.api.signInEmail({ body: credentials, headers, returnHeaders: true });
      const cookie = parseSetCookieHeader(answer.headers.get("set-cookie") ?? "").get(SESSION_COOKIE);
      if (!cookie) throw new Error("better-auth set no session cookie.");
      return { ok: true, sessionCookie: cookie.value };
    } catch (error) {
      if (isAPIError(error) && error.statusCode < 500) return { ok: false, code: "wrong_credentials" };
      throw error;
    }
  });
}

export async function findSignedInUser({ db }: Context, headers: Headers): Promise<User | undefined> {
  const session = await (await openAuth(db)).api.getSession({ headers });
  return session ? { id: session.user.id, name: session.user.name, email: session.user.email } : undefined;
}

export async function signOut({ db }: Context, headers: Headers): Promise<void> {
  await (await openAuth(db)).api.signOut({ headers });
}
