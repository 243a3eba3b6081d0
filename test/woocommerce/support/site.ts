// biome-ignore-all lint/suspicious/noExplicitAny: each call has its own answer.
import { join } from "node:path";
import { type APIRequestContext, expect, type Page, request } from "@playwright/test";
import { zipFolder } from "../../../lib/runtime/plugin-zip";
import { ADDRESS, Buyer, type Checkout } from "./buyer";

export const SITE_URL = `${process.env.WOO_URL}`.replace(/\/*$/, "/");
const PLUGIN = "stockade/stockade";

export interface Product {
  id: number;
  name: string;
  sku: string;
  parent_id: number;
}

/** The WordPress site, as its administrator uses it. */
export class Site {
  classicPageId = 0;
  private nonce = "";
  private readonly guests: APIRequestContext[] = [];

  constructor(readonly page: Page) {}

  async prepare(pluginZip: Buffer): Promise<void> {
    await this.page.request.get("wp-login.php");
    const form = { log: `${process.env.WOO_USER}`, pwd: `${process.env.WOO_PASSWORD}` };
    const login = await this.page.request.post("wp-login.php", { form, maxRedirects: 0 });
    if (login.status() !== 302) throw new Error(`${SITE_URL} did not accept WOO_USER and WOO_PASSWORD.`);
    this.nonce = await (await this.page.request.get("wp-admin/admin-ajax.php?action=rest-nonce")).text();

    await this.install("test-gateway/test-gateway", await zipFolder(join(import.meta.dirname, "../test-gateway")));
    await this.install(PLUGIN, pluginZip);
    for (const gateway of ["cod", "bacs"]) await this.rest(`PUT /wc/v3/payment_gateways/${gateway}`, { enabled: true });
    await this.rest("POST /wc-admin/options", { woocommerce_coming_soon: "no" });
    const classic = { title: "Classic checkout", content: "[woocommerce_checkout]", status: "publish" };
    this.classicPageId = (await this.rest("POST /wp/v2/pages", classic)).id;
  }

  /** `rest("PUT /wc/v3/orders/7", body)`. Throws on a refusal. */
  async rest(call: string, data?: object): Promise<any> {
    const [method, path] = call.split(" ");
    const headers = { "x-wp-nonce": this.nonce };
    const response = await this.page.request.fetch(`index.php?rest_route=${path.replace("?", "&")}`, {
      method,
      data,
      headers,
    });
    if (!response.ok()) throw new Error(`${call} answered ${response.status()}: ${await response.text()}`);
    return response.json();
  }

  setPlugin(status: "active" | "inactive", plugin = PLUGIN): Promise<void> {
    return this.rest(`PUT /wp/v2/plugins/${plugin}`, { status });
  }

  async connect(address: string, key: string): Promise<void> {
    await this.openSettings();
    await this.page.getByLabel("Address", { exact: true }).fill(address);
    await this.page.getByLabel("Key", { exact: true }).fill(key);
    await this.press("Connect and preview");
  }

  async openSettings(): Promise<void> {
    await this.page.goto("wp-admin/admin.php?page=stockade");
  }

  async confirm(): Promise<void> {
    await this.press("Confirm and link");
    await expect(this.page.getByText("Linked products and variations")).toBeVisible({ timeout: 120_000 });
  }

  async link(): Promise<void> {
    await this.openSettings();
    await this.confirm();
  }

  /** Presses a button that loads a page. */
  async press(name: string): Promise<void> {
    const button = this.page.getByRole("button", { name, exact: true }).first();
    await Promise.all([this.page.waitForEvent("load", { timeout: 120_000 }), button.click({ timeout: 120_000 })]);
  }

  /** Virtual, so that the site needs no shipping method. */
  addProduct(stock: number, more: object = {}, parent?: Product): Promise<Product> {
    const sku = `SKU-${crypto.randomUUID().slice(0, 8)}`;
    const product = { name: `Item ${sku}`, sku, regular_price: "10", virtual: true, manage_stock: true };
    const path = parent ? `/${parent.id}/variations` : "";
    return this.rest(`POST /wc/v3/products${path}`, { ...product, stock_quantity: stock, ...more });
  }

  async addLinked(...stocks: number[]): Promise<Product[]> {
    const products = await Promise.all(stocks.map((stock) => this.addProduct(stock)));
    await this.link();
    return products;
  }

  async stock({ id }: Product): Promise<number> {
    return (await this.rest(`GET /wc/v3/products/${id}?_fields=stock_quantity`)).stock_quantity;
  }

  async bulkEditStock({ id, sku }: Product, how: string, units: number): Promise<void> {
    await this.page.goto(`wp-admin/edit.php?post_type=product&s=${sku}`);
    await this.page.locator(`#cb-select-${id}`).check();
    await this.page.locator("#bulk-action-selector-top").selectOption("edit");
    await this.page.locator("#doaction").click();
    await this.page.locator("#bulk-edit select[name=change_stock]").selectOption(how);
    await this.page.locator("#bulk-edit input[name=_stock]").fill(String(units));
    await this.press("Update");
  }

  addOrder(status: string, ...lines: [Product, number][]): Promise<any> {
    const line_items = lines.map(([{ id }, quantity]) => ({ product_id: id, quantity }));
    return this.rest("POST /wc/v3/orders", { status, line_items, billing: { ...ADDRESS, email: "buyer@example.com" } });
  }

  order(id: number): Promise<any> {
    return this.rest(`GET /wc/v3/orders/${id}`);
  }

  editOrder(id: number, change: object): Promise<any> {
    return this.rest(`PUT /wc/v3/orders/${id}`, change);
  }

  /** Of the order's first line. */
  async refund(id: number, quantity: number, restock: boolean): Promise<void> {
    const line_items = [{ id: (await this.order(id)).line_items[0].id, quantity, refund_total: 10 * quantity }];
    await this.rest(`POST /wc/v3/orders/${id}/refunds`, { api_refund: false, api_restock: restock, line_items });
  }

  async notes(id: number): Promise<string> {
    return (await this.rest(`GET /wc/v3/orders/${id}/notes`)).map(({ note }) => note).join("\n");
  }

  async buyer(checkout: Checkout, extraHTTPHeaders = {}): Promise<Buyer> {
    const http = await request.newContext({ baseURL: SITE_URL, timeout: 120_000, extraHTTPHeaders });
    this.guests.push(http);
    return new Buyer(http, checkout, this.classicPageId);
  }

  async close(): Promise<void> {
    await Promise.all(this.guests.map((http) => http.dispose()));
  }

  private async install(plugin: string, buffer: Buffer): Promise<void> {
    if ((await this.rest("GET /wp/v2/plugins")).some((each) => each.plugin === plugin)) {
      await this.setPlugin("inactive", plugin);
      await this.rest(`DELETE /wp/v2/plugins/${plugin}`);
    }
    await this.page.goto("wp-admin/plugin-install.php?tab=upload");
    await this.page.locator("#pluginzip").setInputFiles({ name: "plugin.zip", mimeType: "application/zip", buffer });
    await this.press("Install Now");
    await this.setPlugin("active", plugin);
  }
}
