import AxeBuilder from "@axe-core/playwright";
import type { BrowserContext, Page } from "@playwright/test";
import type { ShopRef } from "../../lib/engine/types";
import { openContext } from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import type { Context } from "../../lib/services/context";
import { createShopWithKey } from "../../lib/services/shops/create-shop-with-key";
import { databasesOf } from "../../test/databases";
import { shopOf } from "../../test/shops";
import { waitForLoadedPages } from "./page-load";
import { test as base, expect } from "./server";

export const OWNER = { name: "Owner", email: "owner@example.com", password: "a long test password" };

export interface TestShop {
  id: number;
  apiKey: string;
  /** `shop.url("/inventory?view=low")`, for `page.goto`. */
  url(path?: string): string;
  /** Calls /api/v1 with the shop's key: by default a POST if there is a body. Throws on a refusal. */
  // biome-ignore lint/suspicious/noExplicitAny: each call has its own answer.
  api(path: string, body?: object, method?: string): Promise<any>;
  /** `addProduct("Mug", { "MUG-BLUE": 40 })`. */
  addProduct(name: string, actualByCode: Record<string, number>): Promise<void>;
}

interface TestFixtures {
  /** A new, empty shop of the owner's. */
  shop: TestShop & ShopRef;
  /** Console errors and requests to other hosts. Any that are left fail the test, so one that causes some empties it. */
  pageProblems: string[];
}

interface WorkerFixtures {
  /** For calling services directly, on the shared server's stores. */
  services: Context;
  ownerSession: Awaited<ReturnType<BrowserContext["storageState"]>>;
}

/** Its `page` is signed in as the installation's owner. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  browser: [
    async ({ browser }, use) => {
      waitForLoadedPages(browser);
      await use(browser);
    },
    { scope: "worker" },
  ],
  services: [
    async ({ server }, use) => {
      const { context, close } = await openContext({
        ...databasesOf(server.env),
        redisUrl: server.env.REDIS_URL,
        publicUrl: server.url,
        log: createLog("silent"),
      });
      await use(context);
      await close();
    },
    { scope: "worker" },
  ],
  ownerSession: [
    async ({ browser, server }, use) => {
      const page = await browser.newPage({ locale: "en-US" });
      await createOwner(page, server.ownerLink);
      const session = await page.context().storageState();
      await page.close();
      await use(session);
    },
    { scope: "worker" },
  ],
  storageState: ({ ownerSession }, use) => use(ownerSession),
  shop: async ({ server, services }, use) => {
    const shop = testShop(server.url, await createShopWithKey(services, { name: "Test shop" }));
    await use({ ...shop, shard: (await shopOf(services, shop.id)).shard });
  },
  pageProblems: [
    async ({ context }, use) => {
      const problems: string[] = [];
      context.on(
        "console",
        (message) => message.type() === "error" && problems.push(`${message.text()} ${message.location().url}`),
      );
      context.on("weberror", (failure) => problems.push(String(failure.error())));
      context.on("request", (request) => {
        const { hostname } = new URL(request.url());
        if (!["", "127.0.0.1", "localhost"].includes(hostname)) problems.push(`Asked ${hostname}`);
      });
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

/** Leaves the page signed in. */
export async function createOwner(page: Page, ownerLink: string): Promise<void> {
  await page.goto(ownerLink);
  await page.getByLabel("Your name").fill(OWNER.name);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL(/\/(welcome|shops)/);
}

/** From what `stockade shop create --json` prints. */
export function testShop(serverUrl: string, { shopId, apiKey }: Record<string, string>): TestShop {
  async function api(path: string, body?: object, method = body ? "POST" : "GET") {
    const response = await fetch(`${serverUrl}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }
  return {
    id: Number(shopId),
    apiKey,
    url: (path = "") => `${serverUrl}/shops/${shopId}${path}`,
    api,
    addProduct: (name, actualByCode) =>
      api("/products", { name, skus: Object.entries(actualByCode).map(([code, actual]) => ({ code, actual })) }),
  };
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`)).toEqual([]);
}
