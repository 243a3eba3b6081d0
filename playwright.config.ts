import { defineConfig } from "@playwright/test";
import { browserOnPath } from "./e2e/support/browser";

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "app", testIgnore: "package.spec.ts" },
    { name: "package", testMatch: "package.spec.ts" },
  ],
  globalSetup: "./e2e/support/global-setup.ts",
  // Each has a server and databases of its own, and spends much of its time waiting for them.
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only end a hung test, so they leave room for a loaded machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1360, height: 860 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: browserOnPath() },
  },
});
