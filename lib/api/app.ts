import { Hono } from "hono";
import type { Context } from "../services/context";
import { Keyring } from "../services/keys/keyring";
import { openApiDocument } from "./openapi";
import { problemOf } from "./problems";
import { REFERENCE_HEADERS, referencePage } from "./reference/page";
import { jsonResponse, problemResponse, refusalResponse } from "./responses";
import { BASE_PATH } from "./route";
import { ROUTES } from "./routes";
import { type ApiEnv, serveRoute } from "./serve-route";

/** Serves /healthz and /api/v1 through @hono/node-server. It keeps its copy of the API keys fresh until `stop`. */
export function createApi(context: Context, stop: AbortSignal): Hono<ApiEnv> {
  const keyring = Keyring.open(context, stop);
  const app = new Hono<ApiEnv>({ getPath: encodedPath });

  app.get("/healthz", async () => {
    const health = await context.engine.health();
    if (health.redisMs === null || health.mysqlMs === null) return refusalResponse({ ok: false, code: "unavailable" });
    return jsonResponse({ ok: true, ...health });
  });
  // Each is built on first use, to keep the server's start quick.
  let document: object | undefined;
  let reference: string | undefined;
  app.get(`${BASE_PATH}/openapi.json`, () => {
    document ??= openApiDocument();
    return jsonResponse(document);
  });
  app.get(`${BASE_PATH}/reference`, () => {
    reference ??= referencePage(context.publicUrl);
    return new Response(reference, { headers: REFERENCE_HEADERS });
  });
  for (const route of Object.values(ROUTES).flat()) {
    app.on(route.method, BASE_PATH + route.path.replace(/{(\w+)}/g, ":$1"), serveRoute(context, keyring, route));
  }

  app.notFound(({ req }) => {
    const detail = `The API has no call ${req.method} ${req.path}. Its calls are listed at ${BASE_PATH}/reference.`;
    return problemResponse({ ...problemOf({ ok: false, code: "not_found" }), detail });
  });
  app.onError((error, { req }) => {
    context.log.error({ err: error, method: req.method, path: req.path }, "An API call failed");
    const detail = "Stockade met an error of its own, and has logged it. A retry with the same id is safe.";
    return problemResponse({
      type: "about:blank",
      title: "Internal Server Error",
      status: 500,
      detail,
      code: "internal",
    });
  });
  return app;
}

// Hono's default decodes the path before it decodes each parameter. A code must be decoded exactly once.
function encodedPath({ url }: Request): string {
  const start = url.indexOf("/", url.indexOf("//") + 2);
  const end = url.indexOf("?", start);
  return url.slice(start, end === -1 ? undefined : end);
}
