import { expect, inject, onTestFinished } from "vitest";
import { refusalsOf } from "../lib/api/openapi";
import { ROUTES } from "../lib/api/routes";
import { Problem } from "../lib/api/schemas";
import { type RunningServer, startServer } from "../lib/runtime/server";
import { readSettings } from "../lib/runtime/settings";
import { createShopWithKey } from "../lib/services/shops/create-shop-with-key";
import { freshDatabases } from "./context";
import { environmentOf } from "./databases";
import type { Environment } from "./stockade";

interface Answer {
  status: number;
  headers: Headers;
  // biome-ignore lint/suspicious/noExplicitAny: each test knows what it asked for.
  body: any;
}

/** `call("POST /orders", body)`. A string or bytes are sent as they are, anything else as JSON. */
export type Call = (request: string, body?: unknown) => Promise<Answer>;

export interface ApiShop {
  shopId: string;
  apiKey: string;
  call: Call;
}

/** The real server without its dashboard, in this process, on fresh databases unless `env` names its own. */
export async function startApi(env: Environment = {}): Promise<RunningServer> {
  const settings = readSettings({
    PORT: "0",
    LOG_LEVEL: process.env.LOG_LEVEL ?? "silent",
    ...(!env.DATABASE_URL && environmentOf(await freshDatabases())),
    REDIS_URL: inject("redisUrl"),
    ...env,
  });
  return startServer(settings, { dashboard: "none", say: () => {} });
}

/** A new shop with a read-write key, and one product with the given actual for each code. */
export async function openApiShop(server: RunningServer, stock: Record<string, number> = {}): Promise<ApiShop> {
  const created = await createShopWithKey(server.context, { name: "Test shop" });
  if (!created.ok) throw new Error(created.code);
  const call = callWith(server.url, created.apiKey);
  const skus = Object.entries(stock).map(([code, actual]) => ({ code, actual }));
  if (skus.length > 0) expect((await call("POST /products", { name: "Goods", skus })).status).toBe(201);
  return { shopId: created.shopId, apiKey: created.apiKey, call };
}

export function callWith(url: string, apiKey: string): Call {
  return async (request, body) => {
    const [method = "", path = ""] = request.split(" ");
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${apiKey}` },
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const answer = { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
    expectDocumented(method, path, answer);
    return answer;
  };
}

/** `path` must have a query. */
export async function everyItem(call: Call, path: string) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await call(`GET ${path}&cursor=${cursor}`);
    items.push(...body.items);
    cursor = body.nextCursor;
  }
  return items;
}

/** Holds every answer in every test to the OpenAPI document: no field, status or code that it does not list. */
function expectDocumented(method: string, path: string, { status, headers, body }: Answer): void {
  const route = Object.values(ROUTES)
    .flat()
    .find((each) => each.method === method && path.match(`^${each.path.replace(/{\w+}/g, "[^/?]+")}(\\?|$)`));
  if (status >= 400) {
    expect(headers.get("content-type")).toBe("application/problem+json");
    expect(Problem.parse(body)).toEqual({ ...body, status });
    expect(body.detail).toMatch(/^(?!.*(undefined|NaN)[ .,]\w).+\.$/s);
  }
  if (!route) return;
  if (status >= 400) expect(refusalsOf(route)).toContain(body.code);
  else expect(route.answer?.parse(body)).toEqual(body);
}

/** A shop with a second location, `north`, and short ways to look at it. Its audit must be clean when the test ends. */
export async function openAuditedShop(server: RunningServer, stock: Record<string, number>) {
  const shop = await openApiShop(server, stock);
  const { call } = shop;
  await call("POST /locations", { id: "north", name: "North" });
  onTestFinished(async () => expect((await call("GET /audit")).body.corrections).toEqual([]));
  return {
    ...shop,
    /** As "10/7 +30 main:6 north:4": actual, available, and what else there is to say. */
    async state(code = "A"): Promise<string> {
      const { actual, available, incoming, levels } = (await call(`GET /skus/${code}`)).body;
      const isSpread = levels.some(({ location }) => location !== "main");
      const places = isSpread ? levels.map(({ location, units }) => `${location}:${units}`) : [];
      return [`${actual}/${available}`, ...(incoming ? [`+${incoming}`] : []), ...places].join(" ");
    },
    events: async (...types: string[]) =>
      (await call("GET /events?limit=1000")).body.items.filter(({ type }) => types.includes(type)),
  };
}
