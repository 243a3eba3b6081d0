import { z } from "zod";
import type { Caller } from "../engine/types";
import type { Context } from "../services/context";
import type { Upload } from "../services/imports/take-upload";
import { KEY_ACCESS, type KeyAccess, seesCosts } from "../stock/access/api-key";
import type { Actor } from "../stock/records/ledger";
import type { RefusalCode, Result } from "../stock/results";

export const BASE_PATH = "/api/v1";

/** As a route's `body`: the request's bytes, still unread, since a large file has to wait for room. */
export const FileBody = z.custom<Upload>();

export type KeyCaller = Caller & { access: KeyAccess; keyId: number };

/** One call of the API. The server and the OpenAPI document are both made from these. */
export interface Route<
  Params = unknown,
  Query = unknown,
  Body = unknown,
  Value = unknown,
  Answer = unknown,
  Who = KeyCaller,
> {
  /** The method's name in generated clients. */
  name: string;
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** Below `BASE_PATH`, with parameters in braces. */
  path: string;
  summary: string;
  description: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query> & { shape: object };
  /** The query parameters that may be given several times, and reach `query` as lists. */
  repeatable?: string[];
  /** Those that reach `query` also when they are empty, because leaving them out would ask for something else. */
  keptEmpty?: string[];
  body?: z.ZodType<Body>;
  example?: unknown;
  /** Of a first success. A replay answers 200 in place of 201. */
  status: 200 | 201 | 204;
  answer?: z.ZodType<Answer>;
  /** Besides those that any call can meet. */
  refusals: RefusalCode[];
  /** Only for a platform key, which no other route accepts. */
  platform?: true;
  /** Only for a key that may see costs. */
  costs?: true;
  run(context: Context, caller: Who, input: { params: Params; query: Query; body: Body }): Promise<Result<Value>>;
  present?(value: Value): NoInfer<Answer>;
}

/** The kinds of key that may make a call, from the one that can do least. */
export function keysFor({ platform, costs, method, path }: Route): KeyAccess[] {
  if (platform) return ["platform"];
  if (costs) return KEY_ACCESS.filter(seesCosts);
  const [, noun] = path.split("/");
  // A webhook's address can be a secret, so even the list needs the full key.
  if (noun === "webhooks") return ["write"];
  if (method === "GET") return ["read", "orders", "write"];
  return noun === "orders" ? ["orders", "write"] : ["write"];
}

export function route<Params, Query, Body, Value, Answer>(
  definition: Route<Params, Query, Body, Value, Answer>,
): Route {
  return definition;
}

export function platformRoute<Params, Query, Body, Value, Answer>(
  definition: Route<Params, Query, Body, Value, Answer, { actor: Actor }>,
): Route {
  return { ...definition, platform: true };
}
