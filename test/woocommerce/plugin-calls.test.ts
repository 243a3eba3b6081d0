// Stockade's side of the WooCommerce plugin. Installed plugins rely on each of these calls and answers.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { fromBuffer } from "yauzl";
import { PLUGIN_FOLDER, PLUGIN_PATH } from "../../lib/runtime/plugin-zip";
import type { RunningServer } from "../../lib/runtime/server";
import { callWith, openApiShop, startApi } from "../api";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const ID = "woo-a1b2c3-17";
const mugs = (quantity, more = {}) => [{ sku: "MUG", quantity, ...more }];
const hold = (quantity, id = ID) => ({
  id,
  lines: mugs(quantity),
  paid: false,
  holdSeconds: 3600,
  buyer: "buyer@example.com",
  channel: "shop.example.com",
  note: "WooCommerce #17",
});

async function pluginFiles() {
  return (await readdir(PLUGIN_FOLDER, { recursive: true })).filter((name) => /\.\w+$/.test(name));
}

it("offers the whole plugin as a zip with one folder at its top", async () => {
  const bytes = Buffer.from(await (await fetch(server.url + PLUGIN_PATH)).arrayBuffer());
  const zip = await promisify(fromBuffer)(bytes);
  const names = [];
  await new Promise((resolve) => zip.on("entry", ({ fileName }) => names.push(fileName)).on("end", resolve));
  expect(names).toContain("stockade/stockade.php");
  expect(names.sort()).toEqual((await pluginFiles()).map((name) => `stockade/${name}`).sort());
});

it("has each of the plugin's texts in Chinese, with the same placeholders", async () => {
  const sources = await Promise.all((await pluginFiles()).map((name) => readFile(join(PLUGIN_FOLDER, name), "utf8")));
  const used = new Set([...sources.join().matchAll(/_e?\( '(.+?)', 'stockade' \)/g)].map((match) => match[1]));
  const chinese = await readFile(join(PLUGIN_FOLDER, "languages/stockade-zh_CN.l10n.php"), "utf8");
  const pairs = [...chinese.matchAll(/^\t\t'(.+)' => '(.+)',$/gm)];
  expect(pairs.map((pair) => pair[1]).sort()).toEqual([...used].sort());
  const placeholders = (text) => (text.match(/%[\d$+]*[sd]/g) ?? []).sort();
  for (const [, english, translated] of pairs) expect(placeholders(translated)).toEqual(placeholders(english));
});

it("tells a good key from a bad one by an empty order", async () => {
  const { call } = await openApiShop(server);
  expect((await call("POST /orders", { lines: [] })).body.code).toBe("invalid_request");
  expect((await callWith(server.url, "stk_wrong")("POST /orders", { lines: [] })).status).toBe(401);
});

it("matches, creates and counts SKUs for the preview", async () => {
  const { call } = await openApiShop(server, { MUG: 5, ÉTÉ: 1 });
  expect((await call("GET /skus?code=mug&code=1001")).body).toMatchObject({
    items: [{ code: "MUG", actual: 5, available: 5 }],
    missing: ["1001"],
  });
  expect((await call("GET /skus/-?code=%C3%A9t%C3%A9")).body.code).toBe("ÉTÉ");

  const product = { name: "Shirt", skus: [{ code: "1001", name: "", actual: 4 }] };
  expect((await call("POST /products", product)).status).toBe(201);
  expect((await call("POST /products", product)).body).toMatchObject({ code: "sku_exists", lines: [{ sku: "1001" }] });
  const count = { id: "woo-1", note: "WooCommerce", changes: [{ sku: "mug", actual: 7, expectedActual: 5 }] };
  expect((await call("POST /stock-changes", count)).body.skus).toMatchObject([{ actual: 7 }]);
});

it("names the SKUs that changed in the feed, from now on", async () => {
  const { call } = await openApiShop(server, { MUG: 5, CUP: 5 });
  const { nextCursor } = (await call("GET /events?after=now")).body;
  await call("POST /stock-changes", { id: "woo-1", note: "WooCommerce", changes: [{ sku: "MUG", by: 2 }] });
  const { items } = (await call(`GET /events?limit=1000&after=${nextCursor}`)).body;
  expect(items.map(({ sku }) => sku)).toEqual(["MUG"]);
});

it("holds, amends, pays, ships and takes back an order, each once however often it is sent", async () => {
  const { call } = await openApiShop(server, { MUG: 5 });
  const steps = [
    ["/orders", hold(1), [5, 4]],
    [`/orders/${ID}/amendments`, { id: "woo-1", lines: mugs(5), expectedVersion: 1, holdSeconds: 2_592_000 }, [5, 0]],
    [`/orders/${ID}/pay`, undefined, [5, 0]],
    [`/orders/${ID}/shipments`, { id: "woo-2", lines: mugs(1) }, [4, 0]],
    [`/orders/${ID}/returns`, { id: "woo-3", lines: mugs(1), restock: false }, [4, 0]],
    [`/orders/${ID}/shipments`, { id: "woo-4" }, [0, 0]],
    [`/orders/${ID}/returns`, { id: "woo-5", lines: mugs(2, { location: "main" }), restock: true }, [2, 2]],
  ];
  for (const [path, body, numbers] of steps) {
    expect((await call(`POST ${path}`, body)).status).toBeLessThan(300);
    expect((await call(`POST ${path}`, body)).status).toBe(200);
    const { actual, available } = (await call("GET /skus/MUG")).body;
    expect([actual, available]).toEqual(numbers);
  }
  expect((await call(`GET /orders/${ID}`)).body).toMatchObject({
    status: "shipped",
    buyer: "buyer@example.com",
    expiresAt: null,
    lines: [{ sku: "MUG", quantity: 5, shipped: 5, returned: 3, cancelled: 0 }],
    shipments: [{ id: "woo-2", lines: mugs(1, { location: "main" }) }, { id: "woo-4" }],
  });
});

it("refuses with the numbers that the buyer is told, and a cancelled order gives way to a new id", async () => {
  const { call } = await openApiShop(server, { MUG: 3 });
  expect((await call("POST /orders", hold(4))).body.lines).toMatchObject([{ sku: "MUG", available: 3 }]);
  expect((await call("POST /orders", hold(2))).status).toBe(201);
  // The plugin adds the order's own units to these.
  const more = { id: "woo-1", lines: mugs(4), expectedVersion: 1 };
  expect((await call(`POST /orders/${ID}/amendments`, more)).body.lines).toMatchObject([{ available: 1 }]);
  expect((await call(`POST /orders/${ID}/cancel`)).body.status).toBe("cancelled");
  expect((await call(`POST /orders/${ID}/pay`)).body.code).toBe("order_cancelled");
  expect((await call("POST /orders", { ...hold(3, `${ID}-2`), paid: true, buyer: null })).body.status).toBe("paid");
});

it("applies a drop to an order that names none", async () => {
  const { call } = await openApiShop(server, { MUG: 10 });
  const window = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2099-01-01T00:00:00Z" };
  await call("POST /sales", { id: "a/b", sku: "MUG", quota: 3, perBuyerLimit: 2, exclusive: true, ...window });
  expect((await call("POST /orders", hold(3))).body).toMatchObject({
    code: "buyer_limit",
    sale: "a/b",
    limit: 2,
    left: 2,
  });
  expect((await call("POST /orders", hold(4))).body).toMatchObject({ code: "sale_sold_out", sku: "MUG", left: 3 });
  expect((await call("GET /sales/-?id=a%2Fb")).body.items).toMatchObject([{ sku: "MUG", quota: 3 }]);
});

it("tells a bundle by its parts, names it in a part's event, and takes it back whole or part by part", async () => {
  const { call } = await openApiShop(server, { MUG: 6, BOX: 0 });
  await call("PATCH /skus/BOX", { parts: mugs(2) });
  expect((await call("GET /skus?code=box")).body.items).toMatchObject([{ available: 3, parts: mugs(2) }]);
  const boxes = (quantity, more = {}) => [{ sku: "BOX", quantity, ...more }];
  expect((await call("POST /orders", { ...hold(1), lines: boxes(4) })).body.lines).toMatchObject([
    { sku: "MUG", available: 6 },
  ]);

  const { nextCursor } = (await call("GET /events?after=now")).body;
  await call("POST /orders", { ...hold(1), lines: boxes(2), paid: true });
  const { items } = (await call(`GET /events?limit=1000&after=${nextCursor}`)).body;
  expect(items.flatMap(({ bundles = [] }) => bundles)).toContainEqual({ sku: "BOX", available: 1 });

  await call(`POST /orders/${ID}/shipments`, { id: "woo-1" });
  await call(`POST /orders/${ID}/returns`, { id: "woo-2", lines: boxes(1, { location: "main" }), restock: true });
  const parts = { id: "woo-3", lines: mugs(2, { bundle: "BOX", location: "main" }), restock: true };
  expect((await call(`POST /orders/${ID}/returns`, parts)).body).toMatchObject({
    lines: boxes(2, { shipped: 2, returned: 2, parts: mugs(2, { returned: 4 }) }),
    shipments: [{ lines: mugs(4, { bundle: "BOX", location: "main" }) }],
  });
});
