import type { IncomingMessage } from "node:http";
import type { HonoRequest } from "hono";
import { z } from "zod";
import type { Context } from "../services/context";
import type { Keyring } from "../services/keys/keyring";
import { digestOf } from "../services/keys/secret";
import { invalidRequest, type Result, UNAVAILABLE } from "../stock/results";
import { type Answer, jsonAnswer, refusalAnswer } from "./answers";
import { parse } from "./parse";
import { readJson, uploadOf } from "./read-body";
import { FileBody, type KeyCaller, keysFor, type Route } from "./route";

/** Hono's view of the request is needed only by a route with parameters or a query. */
type Serve = (incoming: IncomingMessage, routed?: HonoRequest) => Promise<Answer>;

const BEARER = /^Bearer +(\S+)$/i;
const NOTHING = { ok: true, value: undefined } as const;
const UNAUTHORIZED = { ok: false, code: "unauthorized" } as const;
/** Many clients send `{}` or `null` with a call that has no body. */
const NoBody = z.strictObject({}, "This call takes no body").nullish();

/** One function from key to answer, with no middleware: in a flash sale this is most of the server's work. */
export function serveRoute(context: Context, keyring: Keyring, route: Route): Serve {
  const allowed = keysFor(route);
  const takesFile = route.body === FileBody;
  const mayRunLong = takesFile || route.method === "GET";
  const queryNames = Object.keys(route.query?.shape ?? {});
  const { repeatable = [] } = route;
  return async (incoming, routed) => {
    const secret = BEARER.exec(incoming.headers.authorization ?? "")?.[1] ?? "";
    const digest = digestOf(secret);
    let holder = keyring.known(digest);
    if (!holder) {
      const found = await keyring.lookUp(secret);
      if (!found.ok) return refusalAnswer(found);
      holder = found.holder;
    }
    if (!allowed.includes(holder.access)) return refusalAnswer({ ok: false, code: "forbidden" });
    if (route.method !== "GET" && "shop" in holder && context.engine.turnsAway(holder.shop)) {
      return refusalAnswer(UNAVAILABLE);
    }

    const params = route.params && routed ? parseParams(route.params, routed) : NOTHING;
    if (!params.ok) return refusalAnswer(params);
    const strays = routed && strayParameters(routed, queryNames, repeatable);
    if (strays?.length) return refusalAnswer(invalidRequest(strays));
    const query = route.query && routed ? parse(route.query, filledIn(routed, route)) : NOTHING;
    if (!query.ok) return refusalAnswer(query);
    let body: Result<{ value: unknown }> = NOTHING;
    if (takesFile) body = { ok: true, value: uploadOf(incoming, () => !keyring.known(digest)) };
    else if (route.body || hasBody(incoming)) {
      body = await readJson(context, "shop" in holder ? holder.shop : undefined, incoming, route.body ?? NoBody);
      if (!body.ok) return refusalAnswer(body);
      // A body can take minutes to arrive.
      if (!keyring.known(digest)) return refusalAnswer(UNAUTHORIZED);
    }

    const input = route.input?.({ params: params.value, query: query.value, body: body.value });
    // A platform key has no shop, and `keysFor` lets it reach only routes that ask for none.
    const caller = holder as KeyCaller;
    const result = await (mayRunLong
      ? whileConnected(incoming, (signal) => route.useCase(context, { ...caller, signal }, input))
      : route.useCase(context, caller, input));
    // The key may have been revoked meanwhile. A file that was applied is still reported.
    if (mayRunLong && !(takesFile && result.ok) && !keyring.known(digest)) return refusalAnswer(UNAUTHORIZED);
    if (!result.ok) return refusalAnswer(result);
    if (!route.present) return { status: route.status };
    return jsonAnswer(route.present(result, caller), "replayed" in result && result.replayed ? 200 : route.status);
  };
}

async function whileConnected<Value>(
  { socket }: IncomingMessage,
  work: (gone: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const gone = new AbortController();
  const abort = (): void => gone.abort();
  if (socket.destroyed) abort();
  socket.once("close", abort);
  return work(gone.signal).finally(() => socket.off("close", abort));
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

function hasBody({ headers }: IncomingMessage): boolean {
  return Number(headers["content-length"]) > 0 || "transfer-encoding" in headers;
}

/** Those that would have no effect: a misspelt filter must not pass for a list with nothing to leave out. */
function strayParameters(
  request: HonoRequest,
  queryNames: string[],
  repeatable: string[],
): { path: string[]; message: string }[] {
  const params: Record<string, string> = request.param();
  const taken = [...queryNames, ...Object.keys(params).filter((name) => params[name] === "-")];
  const unknown = `Not a query parameter of this call, which takes ${taken.join(", ") || "none"}`;
  return Object.entries(request.queries()).flatMap(([name, values]) => {
    if (!taken.includes(name)) return [{ path: [name], message: unknown }];
    return values.length > 1 && !repeatable.includes(name)
      ? [{ path: [name], message: "Must be given only once" }]
      : [];
  });
}

/** `?cursor=` is how many clients send a parameter that has no value yet. */
function filledIn(request: HonoRequest, { repeatable = [], keptEmpty = [] }: Route): Record<string, string | string[]> {
  return Object.fromEntries(
    Object.entries(request.queries()).flatMap(([name, values]) => {
      const filled = values.filter((value) => value !== "" || keptEmpty.includes(name));
      return filled[0] === undefined ? [] : [[name, repeatable.includes(name) ? filled : filled[0]]];
    }),
  );
}
