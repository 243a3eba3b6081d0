import type { IncomingMessage, RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import type { Context } from "../services/context";
import { Keyring } from "../services/keys/keyring";
import { checkInstallation } from "../services/shards/check-installation";
import { HEALTH_CAUSES } from "../stock/installation/health";
import { MAX_JSON_BYTES } from "../stock/limits";
import { UNAVAILABLE } from "../stock/results";
import { type Answer, jsonAnswer, problemAnswer, send, toResponse } from "./answers";
import { openApiDocument } from "./openapi";
import { problemOf } from "./problems";
import { REFERENCE_HEADERS, referencePage } from "./reference/page";
import { BASE_PATH } from "./route";
import { ROUTES } from "./routes";
import { PLACE_ORDER } from "./routes/orders";
import { serveRoute } from "./serve-route";

const ORDERS_PATH = BASE_PATH + PLACE_ORDER.path;

/** Serves /healthz and /api/v1. It keeps its copy of the API keys fresh until `stop`. */
export function createApi(context: Context, stop: AbortSignal): RequestListener {
  const keyring = Keyring.open(context, stop);
  const throughHono = getRequestListener(createApp(context, keyring).fetch);
  const placeOrder = serveRoute(context, keyring, PLACE_ORDER);
  return (request, response) => {
    if (!isPlainOrder(request)) return void throughHono(request, response);
    // A flash sale is all this one call, which is an eighth faster without Hono's promises and web objects.
    placeOrder(request).then(
      (answer) => send(response, answer),
      (error: unknown) => send(response, failed(context, error, { method: "POST", path: ORDERS_PATH })),
    );
  };
}

/** A longer body, or one of unknown length, needs Hono: it closes a connection that keeps sending after a refusal. */
function isPlainOrder({ method, url, headers }: IncomingMessage): boolean {
  return url === ORDERS_PATH && method === "POST" && Number(headers["content-length"]) <= MAX_JSON_BYTES;
}

function createApp(context: Context, keyring: Keyring): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>({ getPath: encodedPath });

  app.get("/healthz", async () => {
    const { cause, databases, ...roundTrips } = await checkInstallation(context);
    const each = databases.map(({ name, mysqlMs, cause }) => ({
      name,
      ok: !cause,
      mysqlMs,
      ...(cause && { cause, detail: HEALTH_CAUSES[cause] }),
    }));
    const several = each.length > 1 && { databases: each };
    if (!cause) return toResponse(jsonAnswer({ ok: true, ...roundTrips, ...several }));
    const problem = { ...problemOf(UNAVAILABLE), title: "No order can be taken", detail: HEALTH_CAUSES[cause], cause };
    return toResponse(problemAnswer({ ...problem, ...several }));
  });
  // Each is built on first use, to keep the server's start quick.
  let document: object | undefined;
  let reference: string | undefined;
  app.get(`${BASE_PATH}/openapi.json`, () => {
    document ??= openApiDocument();
    return toResponse(jsonAnswer(document));
  });
  app.get(`${BASE_PATH}/reference`, () => {
    reference ??= referencePage(context.publicUrl);
    return new Response(reference, { headers: REFERENCE_HEADERS });
  });
  for (const route of Object.values(ROUTES).flat()) {
    const serve = serveRoute(context, keyring, route);
    const path = BASE_PATH + route.path.replace(/{(\w+)}/g, ":$1");
    app.on(route.method, path, ({ req, env }) => serve(env.incoming, req).then(toResponse));
  }

  app.notFound(({ req }) => {
    const detail = `The API has no call ${req.method} ${req.path}. Its calls are listed at ${BASE_PATH}/reference.`;
    return toResponse(problemAnswer({ ...problemOf({ ok: false, code: "not_found" }), detail }));
  });
  app.onError((error, { req }) => toResponse(failed(context, error, req)));
  return app;
}

function failed({ log }: Context, error: unknown, { method, path }: { method: string; path: string }): Answer {
  log.error({ err: error, method, path }, "An API call failed");
  const detail = "Stockade met an error of its own, and has logged it. A retry with the same id is safe.";
  return problemAnswer({ type: "about:blank", title: "Internal Server Error", status: 500, detail, code: "internal" });
}

// Hono's default decodes the path before it decodes each parameter. A code must be decoded exactly once.
function encodedPath({ url }: Request): string {
  const start = url.indexOf("/", url.indexOf("//") + 2);
  const end = url.indexOf("?", start);
  return url.slice(start, end === -1 ? undefined : end);
}
