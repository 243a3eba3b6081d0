import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,bench,components,lib,messages,test}/**/*.test.{ts,tsx}"],
    globalSetup: "test/global-setup.ts",
    maxWorkers: 2,
    // These only end a hung test, so they leave room for a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
