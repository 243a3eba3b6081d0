import { hashPassword, verifyPassword } from "better-auth/crypto";
import { and, eq, ne } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { z } from "zod";
import { accounts, sessions } from "../../db/schema/accounts";
import { signInLinks } from "../../db/schema/links";
import { type AccountRefusal, MAX_PASSWORD_CHARACTERS } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { defineWrite } from "../use-case";
import { limitGuessing } from "./attempts";
import { openAuth } from "./better-auth";
import { forgetBrowsers } from "./known-browsers";
import { forgetUser } from "./stand-ins";
import { Password } from "./users";

const ChangePassword = z.strictObject({ current: z.string().max(MAX_PASSWORD_CHARACTERS), password: Password });

/** Ends every session but the one that asks. */
export const changePassword = defineWrite(
  { input: ChangePassword, role: "user" },
  async (context, { headers }: { headers: Headers }, { current, password }): Promise<Result | AccountRefusal> => {
    const { home } = context;
    const signedIn = await (await openAuth(home)).api.getSession({ headers });
    if (!signedIn) return { ok: false, code: "unauthorized" };
    const { user, session } = signedIn;
    return limitGuessing(home, { email: user.email, own: session.id }, () =>
      home.transaction(async (tx): Promise<Result | AccountRefusal> => {
        // Locked, so that a password which is being replaced cannot be used to replace its successor.
        const [account] = await tx.select().from(accounts).where(eq(accounts.userId, user.id)).for("update");
        const right = account?.password && (await verifyPassword({ hash: account.password, password: current }));
        if (!right) return { ok: false, code: "wrong_password" };
        await replacePassword(context, tx, user.id, password, { sessionId: session.id, headers });
        return { ok: true };
      }),
    );
  },
);

/** The session and the browser that asked, which stay. */
interface Kept {
  sessionId: string;
  headers: Headers;
}

export async function replacePassword(
  context: Context,
  tx: MySql2Database,
  userId: string,
  password: string,
  kept?: Kept,
): Promise<void> {
  const changes = { password: await hashPassword(password), updatedAt: new Date() };
  await tx.update(accounts).set(changes).where(eq(accounts.userId, userId));
  await endAccess(context, tx, userId, kept);
}

/** Ends an account's sessions and its sign-in link, and forgets its browsers. */
export async function endAccess(context: Context, tx: MySql2Database, userId: string, kept?: Kept): Promise<void> {
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), ne(sessions.id, kept?.sessionId ?? "")));
  await tx.delete(signInLinks).where(eq(signInLinks.userId, userId));
  await forgetBrowsers(tx, userId, kept?.headers);
  await forgetUser(context, userId);
}
