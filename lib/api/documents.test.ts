import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { PACKAGE_ROOT } from "../runtime/paths";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";
import { PROBLEMS } from "./problems";
import { ROUTES } from "./routes";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const manual = await readFile(join(PACKAGE_ROOT, "docs/api.md"), "utf8");
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

/** Carries each request out, and the first time answers 503 all the same: the worst case for a retry. */
async function startForgetfulProxy(apiKey) {
  const seen = new Set();
  const proxy = createServer(async (request, response) => {
    const body = await buffer(request);
    const answer = await callWith(server.url, apiKey)(
      `${request.method} ${request.url}`,
      body.length > 0 ? body : undefined,
    );
    const repeated = seen.has(request.url + body);
    seen.add(request.url + body);
    response.writeHead(repeated ? answer.status : 503, { "retry-after": "0" }).end(JSON.stringify(answer.body));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

it("runs the manual's first order and storefront as printed, through a 503 on every call", async () => {
  const { call, apiKey, shopId } = await openApiShop(server);
  const orderer = await createKey(server.context, { shop: { id: Number(shopId) } }, { name: "Web", access: "orders" });
  const env = { STOCKADE: `${server.url}/api/v1`, KEY: apiKey, no_proxy: "127.0.0.1" };
  await execa("sh", ["-ec", blocks("sh")[1]], { env });
  const { stdout } = await execa(process.execPath, ["--input-type=module"], {
    input: blocks("js")[0],
    env: { ...env, STOCKADE: await startForgetfulProxy(orderer.apiKey) },
  });
  expect(`${stdout}\n`).toBe(blocks("text")[0]);
  expect((await call("GET /skus/MUG-BLUE")).body).toMatchObject({ actual: 38, available: 37 });
  const refused = await call("POST /orders", { id: "big", lines: [{ sku: "MUG-BLUE", quantity: 50 }] });
  expect(refused.body).toEqual(JSON.parse(blocks("json")[0]));
});

it("has the manual's storefront hold a lapsed cart again, and neither charge nor change a closed one", async () => {
  const { call, apiKey } = await openApiShop(server, { "MUG-BLUE": 40 });
  const statuses = ["cancelled", "expired", "paid", "shipped"];
  const lines = [{ sku: "MUG-BLUE", quantity: 1 }];
  for (const id of statuses) await call("POST /orders", { id, lines, holdSeconds: id === "expired" ? 1 : 600 });
  for (const step of ["cancelled/cancel", "paid/pay", "shipped/pay"]) await call(`POST /orders/${step}`);
  await call("POST /orders/shipped/shipments", { id: "parcel-1" });
  await expect.poll(async () => (await call("GET /orders/expired")).body.status).toBe("expired");

  const [functions] = blocks("js")[0].split(/^for /m);
  const { stdout } = await execa(process.execPath, ["--input-type=module"], {
    input: `${functions} for (const id of ${JSON.stringify(statuses)}) show(await checkOut(id));
      show(await holdCart("paid", [{ sku: "MUG-BLUE", quantity: 9 }]));`,
    env: { STOCKADE: `${server.url}/api/v1`, KEY: apiKey },
  });
  expect(stdout.split("\n")).toEqual([
    "refused: The cart is cancelled.",
    "paid: 1 MUG-BLUE",
    ...["paid", "shipped", "paid"].map((status) => `refused: The cart is ${status}.`),
  ]);
  expect((await call("GET /skus/MUG-BLUE")).body).toMatchObject({ actual: 39, available: 37, committed: 2 });
});

it("has every call and error code in the manual", () => {
  const calls = Object.values(ROUTES).flatMap((routes) => routes.map(({ method, path }) => `${method} ${path}`));
  expect([...calls, ...Object.keys(PROBLEMS)].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

it("can be driven through a client generated from its OpenAPI document", async () => {
  // Inside the project, so that the client finds its runtime package.
  const cache = join(PACKAGE_ROOT, "node_modules/.cache");
  await mkdir(cache, { recursive: true });
  const folder = await mkdtemp(join(cache, "client-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "openapi.json"), await (await fetch(`${server.url}/api/v1/openapi.json`)).text());
  const run = execa({ cwd: folder, preferLocal: true });
  await run`oazapfts --optimistic openapi.json client.ts`;
  await run`tsc --ignoreConfig --noEmit --strict --skipLibCheck --module preserve client.ts`;

  const client = await import(join(folder, "client.ts"));
  const { apiKey } = await openApiShop(server);
  Object.assign(client.defaults, { baseUrl: `${server.url}/api/v1`, headers: { Authorization: `Bearer ${apiKey}` } });
  const lines = (quantity) => [{ sku: "a/b 1", quantity }];
  await client.createProduct({ name: "Mug", skus: [{ code: "a/b 1", actual: 5 }] });
  await client.placeOrder({ id: "#1", lines: lines(2) });
  await client.payOrder("#1");
  expect(await client.shipOrder("#1", { id: "parcel" })).toMatchObject({ status: "shipped" });
  await client.placeOrder({ id: "#2", lines: lines(1) });
  await client.cancelOrder("#2");
  expect(await client.getSku("a/b 1")).toMatchObject({ actual: 3, available: 3 });
  expect((await client.listEvents({ limit: 2 })).items).toHaveLength(2);
  const refused = client.placeOrder({ id: "#3", lines: lines(4) });
  await expect(refused).rejects.toMatchObject({ status: 409, data: { code: "insufficient_stock" } });
});
