import type { HttpBindings } from "@hono/node-server";
import type { Handler, HonoRequest } from "hono";
import type { Caller } from "../engine/types";
import type { Context } from "../services/context";
import type { KeyHolder, Keyring } from "../services/keys/keyring";
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from "../stock/limits";
import { invalidRequest, type Result, UNAVAILABLE } from "../stock/results";
import { parse, parseJson } from "./parse";
import { readBody } from "./read-body";
import { jsonResponse, refusalResponse } from "./responses";
import { FileBody, type Route } from "./route";

export interface ApiEnv {
  Bindings: HttpBindings;
}

const BEARER = /^Bearer +(\S+)$/i;
const NOTHING = { ok: true, value: undefined } as const;

/** One function from key to answer, with no middleware: in a flash sale this is most of the server's work. */
export function serveRoute(context: Context, keyring: Keyring, route: Route): Handler<ApiEnv> {
  const takesFile = route.body === FileBody;
  return async ({ req, env: { incoming } }) => {
    const secret = BEARER.exec(incoming.headers.authorization ?? "")?.[1] ?? "";
    let holder = keyring.known(secret);
    if (!holder) {
      const found = await keyring.lookUp(secret);
      if (!found.ok) return refusalResponse(found);
      holder = found.holder;
    }
    if (!mayCall(holder, route)) return refusalResponse({ ok: false, code: "forbidden" });
    if (route.method !== "GET" && "shop" in holder && context.engine.turnsAway(holder.shop)) {
      return refusalResponse(UNAVAILABLE);
    }

    const params = route.params ? parseParams(route.params, req) : NOTHING;
    if (!params.ok) return refusalResponse(params);
    const query = route.query ? parse(route.query, filledIn(req.query())) : NOTHING;
    if (!query.ok) return refusalResponse(query);
    let body: Result<{ value: unknown }> = NOTHING;
    if (route.body) {
      const read = await readBody(incoming, takesFile ? MAX_FILE_BYTES : MAX_JSON_BYTES);
      if (!read.ok) return refusalResponse(read);
      body = takesFile ? { ok: true, value: read.bytes } : parseJson(route.body, read.bytes);
      if (!body.ok) return refusalResponse(body);
    }

    const input = { params: params.value, query: query.value, body: body.value };
    // A platform key has no shop, and `mayCall` lets it reach only routes that ask for none.
    const result = await route.run(context, holder as Caller, input);
    if (!result.ok) return refusalResponse(result);
    if (!route.present) return new Response(null, { status: route.status });
    return jsonResponse(route.present(result), "replayed" in result && result.replayed ? 200 : route.status);
  };
}

function mayCall({ access }: KeyHolder, route: Route): boolean {
  if (route.platform) return access === "platform";
  return access === "write" || (access === "read" && route.method === "GET");
}

function parseParams(schema: NonNullable<Route["params"]>, request: HonoRequest): Result<{ value: unknown }> {
  try {
    // Hono passes a bad escape on as it is, which would make `%FF` and `%25FF` name the same order.
    decodeURIComponent(request.path);
  } catch {
    return invalidRequest([{ path: [], message: "The path is not percent-encoded UTF-8; a percent sign is %25" }]);
  }
  const params: Record<string, string> = request.param();
  // No URL can have `.` or `..` as a segment, so `/orders/-?id=..` stands in for it.
  for (const [name, value] of Object.entries(params)) {
    if (value === "-") params[name] = request.query(name) ?? value;
  }
  return parse(schema, params);
}

/** `?cursor=` is how many clients send a parameter that has no value yet. */
function filledIn(query: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));
}
