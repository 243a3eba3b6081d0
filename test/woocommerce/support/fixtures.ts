import { test as base, expect } from "@playwright/test";
import { type TestShop, testShop } from "../../../e2e/support/seller";
import { PLUGIN_PATH } from "../../../lib/runtime/plugin-zip";
import type { Order } from "../../../lib/stock/records/order";
import { createSplitDatabases, environmentOf } from "../../databases";
import { freePort } from "../../free-port";
import { startStockade } from "../../stockade";
import { startThrowawayMysql, startThrowawayRedis } from "../../throwaway-stores";
import { type Product, SITE_URL, Site } from "./site";

interface Stockade extends TestShop {
  address: string;
  /** Every order that the SKU has been in. */
  ordersOf(product: Product): Promise<Order[]>;
  /** Throws on a refusal. */
  patch(path: string, change: object): Promise<void>;
  /** An exclusive sale of five units that is open now. Its id is the product's SKU. */
  startDrop(product: Product): Promise<void>;
  /** Of the oldest order that the SKU has been in. */
  undoFirstShipment(product: Product): Promise<void>;
  kill(): Promise<unknown>;
  start(): Promise<void>;
}

interface Fixtures {
  stockade: Stockade;
  /** With the plugin installed from Stockade's zip, and connected. */
  site: Site;
  /** Waits until Stockade has these numbers, and WooCommerce shows the same available. */
  expectStock(product: Product, actual: number, available: number): Promise<void>;
}

export const test = base.extend<object, Fixtures>({
  stockade: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
      const PORT = process.env.WOO_STOCKADE_PORT ?? String(await freePort());
      const env = { ...environmentOf(await createSplitDatabases(mysql.url)), REDIS_URL: redis.url, PORT };
      const start = () => startStockade(env, ["--api-only"]);
      let server = await start();
      const shop = testShop(server.url, await server.json("shop", "create", "--name", "WooCommerce"));
      async function ordersOf({ sku }: Product): Promise<Order[]> {
        const { items } = await shop.api(`/skus/${sku}/ledger`);
        const ids = new Set(items.map(({ orderId }) => orderId).filter(Boolean));
        return Promise.all([...ids].map((id) => shop.api(`/orders/${id}`)));
      }
      await use({
        ...shop,
        ordersOf,
        async patch(path, change) {
          const headers = { authorization: `Bearer ${shop.apiKey}`, "content-type": "application/json" };
          const body = JSON.stringify(change);
          const response = await fetch(`${server.url}/api/v1${path}`, { method: "PATCH", headers, body });
          expect(response.status, await response.text()).toBe(200);
        },
        async startDrop({ sku }) {
          const [startsAt, endsAt] = [-1, 60].map((minutes) => new Date(Date.now() + minutes * 60_000).toISOString());
          await shop.api("/sales", { id: sku, sku, quota: 5, exclusive: true, startsAt, endsAt });
        },
        async undoFirstShipment(product) {
          const [order] = (await ordersOf(product)).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
          await shop.api(`/orders/${order.id}/shipments/${order.shipments[0].id}/undo`, {});
        },
        address: server.url,
        kill: () => server.stop("SIGKILL"),
        async start() {
          server = await start();
        },
      });
      await server.stop();
      await Promise.all([mysql.close(), redis.close()]);
    },
    { scope: "worker", timeout: 300_000 },
  ],
  site: [
    async ({ stockade, browser }, use) => {
      const context = await browser.newContext({ baseURL: SITE_URL, viewport: { width: 1360, height: 860 } });
      const ownHost = new URL(SITE_URL).host;
      await context.route(
        ({ host }) => host !== ownHost,
        (route) => route.abort(),
      );
      const site = new Site(await context.newPage());
      await site.prepare(Buffer.from(await (await fetch(stockade.address + PLUGIN_PATH)).arrayBuffer()));
      await site.connect(stockade.address, stockade.apiKey);
      const { environment, settings } = await site.rest("GET /wc/v3/system_status?_fields=environment,settings");
      const { wp_version, version, php_version } = environment;
      console.log(`WordPress ${wp_version}, WooCommerce ${version}, PHP ${php_version}, ${settings.order_datastore}`);
      await use(site);
      await site.close();
    },
    { scope: "worker", timeout: 300_000 },
  ],
  expectStock: [
    async ({ site, stockade }, use) => {
      await use(async (product, actual, available) => {
        const read = async () => {
          const shown = await site.stock(product);
          const sku = await stockade.api(`/skus/${encodeURIComponent(product.sku)}`);
          return { actual: sku.actual, available: sku.available, shown };
        };
        await expect.poll(read).toEqual({ actual, available, shown: available });
      });
    },
    { scope: "worker" },
  ],
});

export { expect };
