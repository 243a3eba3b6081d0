import { test as base, expect } from "@playwright/test";
import { createSplitDatabases, environmentOf } from "../../test/databases";
import { type Environment, type Stockade, startStockade } from "../../test/stockade";

/** Settings for a new, empty installation on the run's shared stores. */
async function newInstallation(): Promise<Environment> {
  return {
    ...environmentOf(await createSplitDatabases(process.env.E2E_DATABASE_URL as string)),
    REDIS_URL: process.env.E2E_REDIS_URL as string,
  };
}

function expectNoWarning(printed: string): void {
  expect(printed, "Node.js warned").not.toMatch(/\(node:\d+\)/);
}

interface TestFixtures {
  /** Starts a server of the test's own, on an empty database, and stops it afterwards. `env` overrides its settings. */
  startServer(env?: Environment): Promise<Stockade>;
}

interface WorkerFixtures {
  /** The production server behind `baseURL`. Specs share it, so each test should work in a shop of its own. */
  server: Stockade;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startStockade({ ...(await newInstallation()), WEBHOOK_ALLOW: "127.0.0.1" });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: async ({ server }, use, testInfo) => {
    const printedBefore = server.output().length;
    await use(server.url);
    const printed = server.output().slice(printedBefore);
    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach("server output", { body: printed, contentType: "text/plain" });
    }
    expectNoWarning(printed);
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  startServer: async ({}, use) => {
    const started: Stockade[] = [];
    await use(async (env) => {
      const server = await startStockade({ ...(await newInstallation()), ...env });
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.stop()));
    for (const server of started) expectNoWarning(server.output());
  },
});

export { expect } from "@playwright/test";
