import type { z } from "zod";
import { MAX_LINES } from "../stock/limits";
import { invalidRequest, type Result } from "../stock/results";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function parse<Value>(schema: z.ZodType<Value>, input: unknown): Result<{ value: Value }> {
  const parsed = schema.safeParse(input);
  return parsed.success ? { ok: true, value: parsed.data } : invalidRequest(parsed.error.issues);
}

/** No bytes at all reach the schema as `undefined`. */
export function parseJson<Value>(schema: z.ZodType<Value>, bytes: Uint8Array): Result<{ value: Value }> {
  if (bytes.length === 0) {
    const parsed = parse(schema, undefined);
    return parsed.ok ? parsed : invalidRequest([{ path: [], message: "The body is empty, and must be a JSON object" }]);
  }
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const message = error instanceof SyntaxError ? `The body is not JSON: ${error.message}` : "The body is not UTF-8";
    return invalidRequest([{ path: [], message }]);
  }
  const overlong = overlongList(json, 2);
  if (overlong) return invalidRequest([{ path: overlong, message: `Must have at most ${MAX_LINES} entries` }]);
  return parse(schema, json);
}

// Zod checks every entry before a list's length, and a megabyte holds half a million bad ones.
function overlongList(json: unknown, levels: number): string[] | undefined {
  if (Array.isArray(json)) return json.length > MAX_LINES ? [] : undefined;
  if (typeof json !== "object" || json === null || levels === 0) return undefined;
  for (const field in json) {
    const path = overlongList((json as Record<string, unknown>)[field], levels - 1);
    if (path) return [field, ...path];
  }
  return undefined;
}
