import { and, eq, gt, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { users } from "../../db/schema/accounts";
import { signInLinks } from "../../db/schema/links";
import type { AccountRefusal } from "../../stock/access/membership";
import type { Context } from "../context";
import { digestOf } from "../keys/secret";
import { forgetAttempts } from "./attempts";
import { LINK_INVALID, newLinkToken, OfLink } from "./link-token";
import { replacePassword } from "./passwords";
import { loadAuthSettings } from "./settings";
import { Password } from "./users";

export const SIGN_IN_LINK_MINUTES = 15;

export const RecoverAccount = OfLink.extend({ password: Password });

export interface SignInLink {
  email: string;
  link: string;
  expiresAt: string;
}

/** Without an email, for the installation's owner. Undefined where there is no such account. */
export async function createSignInLink({ home, publicUrl }: Context, email?: string): Promise<SignInLink | undefined> {
  const whose = email ? eq(users.email, email) : eq(users.id, (await loadAuthSettings(home)).ownerId ?? "");
  const [user] = await home.select().from(users).where(whose);
  if (!user) return undefined;
  if (user.disabled) throw new Error(`${user.email} is disabled: run \`stockade account enable\` first.`);
  const { token, digest } = newLinkToken();
  const set = { digest, expiresAtMs: Date.now() + SIGN_IN_LINK_MINUTES * 60_000 };
  await home
    .insert(signInLinks)
    .values({ userId: user.id, ...set })
    .onDuplicateKeyUpdate({ set });
  const expiresAt = new Date(set.expiresAtMs).toISOString();
  return { email: user.email, link: `${publicUrl}/recover?token=${token}`, expiresAt };
}

/** Looking does not use the link up, since a chat program opens links to preview them. */
export async function findSignInLink(
  { home }: Context,
  token: string,
): Promise<{ id: string; email: string } | undefined> {
  const [user] = await home
    .select({ id: users.id, email: users.email })
    .from(signInLinks)
    .innerJoin(users, eq(users.id, signInLinks.userId))
    .where(isOpen(token));
  return user;
}

export async function recoverAccount(
  context: Context,
  { token, password }: z.output<typeof RecoverAccount>,
): Promise<{ ok: true; email: string } | AccountRefusal> {
  const user = await findSignInLink(context, token);
  if (!user) return LINK_INVALID;
  return context.home.transaction(async (tx) => {
    const [{ affectedRows }] = await tx.delete(signInLinks).where(isOpen(token));
    if (affectedRows === 0) return LINK_INVALID;
    await replacePassword(context, tx, user.id, password);
    await forgetAttempts(tx, user.email);
    return { ok: true, email: user.email };
  });
}

function isOpen(token: string): SQL | undefined {
  return and(eq(signInLinks.digest, digestOf(token)), gt(signInLinks.expiresAtMs, Date.now()));
}
