import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { z } from "zod";
import { accounts, users } from "../../db/schema/accounts";
import { MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS, type User } from "../../stock/access/membership";
import { Name } from "../../stock/commands";

export const Email = z.string().trim().toLowerCase().max(254).pipe(z.email());
export const Password = z.string().min(MIN_PASSWORD_CHARACTERS).max(MAX_PASSWORD_CHARACTERS);
export const NewUser = z.object({ name: Name, email: Email, password: Password });
export type NewUser = z.output<typeof NewUser>;

/** Call it in the transaction that uses up whatever link entitles this person to an account. */
export async function insertUser(tx: MySql2Database, { name, email, password }: NewUser): Promise<User> {
  const user = { id: randomUUID(), name, email };
  const stamps = { createdAt: new Date(), updatedAt: new Date() };
  await tx.insert(users).values({ ...user, ...stamps });
  await tx.insert(accounts).values({
    id: randomUUID(),
    userId: user.id,
    accountId: user.id,
    providerId: "credential",
    password: await hashPassword(password),
    ...stamps,
  });
  return user;
}
