import type { z } from "zod";
import type { Role } from "@/lib/stock/access/membership";
import { MAX_JSON_BYTES } from "@/lib/stock/limits";
import type { RefusalCode, Result } from "@/lib/stock/results";
import { runAsSeller, type Service, type ShopParams } from "./seller";

export type Handler = (request: Request, route: ShopParams) => Promise<Response>;

const STATUSES: Partial<Record<RefusalCode, number>> = { unauthorized: 401, forbidden: 403, not_found: 404 };

/**
 * A route under /shops/[shopId]/data/, for `useRead`. The schema parses the query string of a GET, or the JSON body of
 * a POST. A service may answer with a `Response` of its own, as a download does.
 */
export function readRoute<Schema extends z.ZodType>(
  schema: Schema,
  service: Service<z.output<Schema>, Result | Response>,
  role: Role = "viewer",
): Handler {
  return async (request, { params }) => {
    const { shopId } = await params;
    const input = request.method === "POST" ? await bodyOf(request) : queryOf(request);
    return respond(
      await runAsSeller({ shopId, role, reading: true, schema, input }, (context, seller, query) =>
        service(context, { ...seller, signal: request.signal }, query),
      ),
    );
  };
}

/**
 * A POST whose body is too large for a server action. The browser must send the header `x-stockade-upload`: another
 * site's page cannot add one, and so cannot post here in the seller's name.
 */
export function uploadRoute<Schema extends z.ZodType>(
  schema: Schema,
  service: Service<{ query: z.output<Schema>; request: Request }, Result | Response>,
): Handler {
  return async (request, { params }) => {
    if (!request.headers.has("x-stockade-upload")) return respond({ ok: false, code: "forbidden" });
    const { shopId } = await params;
    return respond(
      await runAsSeller({ shopId, role: "staff", schema, input: queryOf(request) }, (context, seller, query) =>
        service(context, { ...seller, signal: request.signal }, { query, request }),
      ),
    );
  };
}

function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries(new URL(request.url).searchParams);
}

/** Undefined, which no schema accepts, for a body that is not JSON or is of unknown or excessive length. */
async function bodyOf(request: Request): Promise<unknown> {
  const bytes = Number(request.headers.get("content-length"));
  return bytes > 0 && bytes <= MAX_JSON_BYTES ? request.json().catch(() => undefined) : undefined;
}

/** Other refusals are ordinary answers, as from a server action: a browser logs every failing status as an error. */
function respond(outcome: Result | Response): Response {
  if (outcome instanceof Response) return outcome;
  const status = outcome.ok ? 200 : (STATUSES[outcome.code] ?? 200);
  return Response.json(outcome, { status, headers: { "Cache-Control": "no-store" } });
}
