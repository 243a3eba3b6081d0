import { z } from "zod";
import type { Caller } from "../engine/types";
import type { Upload } from "../services/imports/take-upload";
import type { Work } from "../services/use-case";
import type { KeyAccess } from "../stock/access/api-key";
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
  Input = unknown,
  Value = unknown,
  Answer = unknown,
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
  /** Its `key` says who may make the call. */
  useCase: Work<KeyCaller, Input, Promise<Result<Value>>> & { key: KeyAccess };
  /** From the wire's shape to the use case's. */
  input?(wire: { params: Params; query: Query; body: Body }): NoInfer<Input>;
  present?(value: Value, caller: KeyCaller): NoInfer<Answer>;
}

const KEYS_FROM: Record<KeyAccess, KeyAccess[]> = {
  read: ["read", "orders", "write"],
  orders: ["orders", "write"],
  write: ["write"],
  platform: ["platform"],
};

/** The kinds of key that may make a call. */
export function keysFor({ useCase }: Route): KeyAccess[] {
  return KEYS_FROM[useCase.key];
}

export function route<Params, Query, Body, Input, Value, Answer>(
  definition: Route<Params, Query, Body, Input, Value, Answer> &
    NoInfer<undefined extends Input ? unknown : { input: unknown }>,
): Route {
  return definition as Route;
}
