import { z } from "zod";
import type { RefusalCode } from "../stock/results";
import { PROBLEMS } from "./problems";
import { BASE_PATH, FileBody, type Route } from "./route";
import { ROUTES } from "./routes";
import { Problem } from "./schemas";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export const API_SUMMARY =
  "Hold, sell and count stock without overselling. A write that is answered with success is in MySQL. Every id is " +
  "yours to choose, and is applied once however often you send it: after a 503 or a timeout, send the same request again.";

/** What `schema` accepts. Named schemas are left as `#/$defs/NAME`, with their definitions under `$defs`. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...json } = z.toJSONSchema(schema, {
    io: "input",
    // Zod's bounds for "any integer" and its pattern for a time would only be noise in generated clients.
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format) delete jsonSchema.pattern;
    },
  });
  return json;
}

export function refusalsOf(route: Route): RefusalCode[] {
  const codes = new Set<RefusalCode>([
    "invalid_request",
    "unauthorized",
    "forbidden",
    ...route.refusals,
    "unavailable",
  ]);
  return [...(route.method === "POST" || route.method === "PATCH" ? codes.add("too_large") : codes)];
}

/** Whether a repeat answers 200 in place of 201, which takes an id of the caller's. */
export function answersRepeats(route: Route): boolean {
  return route.status === 201 && route.refusals.includes("id_reused");
}

export function needsBody(body: z.ZodType): boolean {
  return !body.safeParse(undefined).success;
}

/** OpenAPI 3.1, from the same routes and schemas that serve and validate requests. */
export function openApiDocument(): object {
  const schemas: Record<string, JsonSchema> = {};
  const convert = (schema: z.ZodType): JsonSchema => {
    const { $defs, ...json } = jsonSchemaOf(schema);
    Object.assign(schemas, $defs);
    return json;
  };
  const paths: Record<string, object> = {};
  for (const [tag, routes] of Object.entries(ROUTES)) {
    for (const route of routes) {
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route, tag, convert) };
    }
  }
  const document = {
    openapi: "3.1.0",
    info: { title: "Stockade", version: "1", description: API_SUMMARY },
    servers: [{ url: BASE_PATH }],
    tags: Object.keys(ROUTES).map((name) => ({ name })),
    paths,
    components: {
      schemas,
      securitySchemes: {
        shopKey: {
          type: "http",
          scheme: "bearer",
          description: "A key from the dashboard, or from `stockade shop create`.",
        },
        platformKey: { type: "http", scheme: "bearer", description: "A key from `stockade key create --platform`." },
      },
    },
  };
  return JSON.parse(JSON.stringify(document).replaceAll('"#/$defs/', '"#/components/schemas/'));
}

type Convert = (schema: z.ZodType) => JsonSchema;

function operationOf(route: Route, tag: string, convert: Convert): object {
  return {
    operationId: route.name,
    tags: [tag],
    summary: route.summary,
    description: route.description,
    security: [{ [route.useCase.key === "platform" ? "platformKey" : "shopKey"]: [] }],
    parameters: [
      ...(route.params ? parametersOf("path", convert(route.params)) : []),
      ...(route.query ? parametersOf("query", convert(route.query)) : []),
    ],
    requestBody: route.body && {
      required: needsBody(route.body),
      content:
        route.body === FileBody
          ? { "application/octet-stream": { schema: { type: "string", format: "binary" } } }
          : { "application/json": { schema: convert(route.body), example: route.example } },
    },
    responses: responsesOf(route, convert),
  };
}

function parametersOf(place: "path" | "query", object: JsonSchema): object[] {
  return Object.entries(object.properties ?? {}).map(([name, property]) => {
    const { description, ...schema } = property as JsonSchema;
    return { name, in: place, required: object.required?.includes(name) ?? false, description, schema };
  });
}

function responsesOf(route: Route, convert: Convert): object {
  const content = route.answer && { "application/json": { schema: convert(route.answer) } };
  const responses: Record<number, object> = { [route.status]: { description: "Done.", content } };
  if (answersRepeats(route)) responses[200] = { description: "Done before: nothing moved this time.", content };
  const refusals = refusalsOf(route);
  for (const status of new Set(refusals.map((code) => PROBLEMS[code].status))) {
    const codes = refusals.filter((code) => PROBLEMS[code].status === status);
    responses[status] = {
      description: codes.map((code) => `\`${code}\`: ${PROBLEMS[code].title}.`).join(" "),
      headers:
        status === 503 ? { "Retry-After": { description: "In seconds.", schema: { type: "integer" } } } : undefined,
      content: { "application/problem+json": { schema: convert(Problem) } },
    };
  }
  return responses;
}
