import { createHash } from "node:crypto";
import { eq, lte, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { passwordAttempts } from "../../db/schema/accounts";
import type { AccountRefusal } from "../../stock/access/membership";

/** The server overwrites this header with the address that the request really came from. */
export const CLIENT_ADDRESS_HEADER = "x-stockade-client-ip";
const WINDOW_MS = 15 * 60_000;
export const MAX_ATTEMPTS_PER_ACCOUNT = 10;
/** Higher, since a whole stockroom may share an address. */
export const MAX_ATTEMPTS_PER_ADDRESS = 30;

export interface Guesser {
  email: string;
  /** Counted together with everyone else's there, and with all who guess at this account. */
  address?: string;
  /** Names an allowance that strangers cannot touch: a known browser's, or a session's. It is used first. */
  own?: string;
}

/** Runs a check of a password, unless too many have failed lately on each allowance that the guesser has. */
export async function limitGuessing<Outcome extends { ok: boolean }>(
  home: Database,
  { email, address, own }: Guesser,
  check: () => Promise<Outcome>,
): Promise<Outcome | AccountRefusal> {
  await home.delete(passwordAttempts).where(lte(passwordAttempts.resetsAtMs, Date.now()));
  // Each guess is counted before its check, or guesses sent together would all pass.
  if (own !== undefined) {
    const subject = subjectOf(`own:${own}:${email}`);
    const refusal = await countAttempt(home, subject, MAX_ATTEMPTS_PER_ACCOUNT);
    if (!refusal) {
      const outcome = await check();
      if (outcome.ok) await home.delete(passwordAttempts).where(eq(passwordAttempts.subject, subject));
      return outcome;
    }
    if (address === undefined) return refusal;
  }

  const [byAddress, byAccount] = [subjectOf(`address:${address}`), subjectOf(`account:${email}`)];
  const refusal =
    (await countAttempt(home, byAddress, MAX_ATTEMPTS_PER_ADDRESS)) ??
    (await countAttempt(home, byAccount, MAX_ATTEMPTS_PER_ACCOUNT));
  if (refusal) return refusal;

  const outcome = await check();
  if (outcome.ok) {
    await forgetAttempts(home, email);
    await home
      .update(passwordAttempts)
      .set({ attempts: sql`${passwordAttempts.attempts} - 1` })
      .where(eq(passwordAttempts.subject, byAddress));
  }
  return outcome;
}

export async function forgetAttempts(home: MySql2Database, email: string): Promise<void> {
  await home.delete(passwordAttempts).where(eq(passwordAttempts.subject, subjectOf(`account:${email}`)));
}

function subjectOf(name: string): string {
  return createHash("sha256").update(name).digest("hex");
}

async function countAttempt(home: Database, subject: string, limit: number): Promise<AccountRefusal | undefined> {
  const counted = await home.transaction(async (tx) => {
    await tx
      .insert(passwordAttempts)
      .values({ subject, attempts: 1, resetsAtMs: Date.now() + WINDOW_MS })
      .onDuplicateKeyUpdate({ set: { attempts: sql`${passwordAttempts.attempts} + 1` } });
    const [row] = await tx.select().from(passwordAttempts).where(eq(passwordAttempts.subject, subject));
    return row;
  });
  if (!counted || counted.attempts <= limit) return undefined;
  return { ok: false, code: "too_many_attempts", waitMinutes: Math.ceil((counted.resetsAtMs - Date.now()) / 60_000) };
}
