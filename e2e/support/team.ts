import type { Page } from "@playwright/test";
import { eq } from "drizzle-orm";
import { members, users } from "../../lib/db/schema/accounts";
import { startSession } from "../../lib/services/auth/sessions";
import { insertUser } from "../../lib/services/auth/users";
import type { Context } from "../../lib/services/context";
import { listMemberShops } from "../../lib/services/shops/membership";
import { type Role, SESSION_COOKIE, type User } from "../../lib/stock/access/membership";
import { test as base, OWNER, type TestShop } from "./seller";

export const PASSWORD = "another long password";

export function newEmail(): string {
  return `${crypto.randomUUID().slice(0, 8)}@example.com`;
}

export function newUser({ home }: Context, name: string): Promise<User> {
  return insertUser(home, { name, email: newEmail(), password: PASSWORD });
}

export async function addMember(services: Context, shop: TestShop, name: string, role: Role): Promise<User> {
  // The installation's owner takes the shop over only while it has no members.
  const owner = (await services.home.select().from(users).where(eq(users.email, OWNER.email)))[0] as User;
  await listMemberShops(services, owner);
  const user = await newUser(services, name);
  await services.home.insert(members).values({ shopId: shop.id, userId: user.id, role });
  return user;
}

export async function sessionOf(services: Context, { email }: User): Promise<{ name: string; value: string }> {
  const session = await startSession(services, new Headers(), { email, password: PASSWORD });
  if (!session.ok) throw new Error(`Signing in gave ${session.code}.`);
  return { name: SESSION_COOKIE, value: encodeURIComponent(session.sessionCookie) };
}

export const test = base.extend<{
  /** A page in a browser of its own, signed in as `user` if there is one. */
  otherBrowser(user?: User): Promise<Page>;
}>({
  otherBrowser: async ({ browser, server, services }, use) => {
    const pages: Page[] = [];
    await use(async (user) => {
      const page = await browser.newPage({ storageState: { cookies: [], origins: [] } });
      pages.push(page);
      if (user) await page.context().addCookies([{ ...(await sessionOf(services, user)), url: server.url }]);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});

export async function signIn(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}
