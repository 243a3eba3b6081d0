import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

if (!(process.env.WOO_URL && process.env.WOO_USER && process.env.WOO_PASSWORD)) {
  console.error(`Nothing was tested: this needs a running, throwaway WordPress with WooCommerce, on this machine.
It changes that site's settings, plugins, products and orders. Give its address and an administrator's login:

  WOO_URL=http://127.0.0.1:8080 WOO_USER=admin WOO_PASSWORD=… npm run test:woocommerce

See docs/woocommerce.md.`);
  process.exit(1);
}

export default defineConfig({
  ...base,
  testDir: ".",
  globalSetup: "./support/global-setup.ts",
  outputDir: "../../test-results/woocommerce",
  projects: [
    { name: "test", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
  timeout: 600_000,
});
