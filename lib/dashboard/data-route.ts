// /shops/ID/data/NAME: a screen's reads, downloads and uploads. They need no rendering, so Next.js never sees them.
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import compression from "compression";
import { localeOf } from "../../messages/locale-of";
import { translatorFor } from "../../messages/translator";
import { jsonAnswer, send } from "../api/answers";
import { uploadOf } from "../api/read-body";
import type { Context } from "../services/context";
import { type Opened, type StreamedDownload, streamDownload } from "../services/heavy/stream-download";
import { DOWNLOADS, READS, UPLOADS } from "../services/use-cases";
import { MAX_JSON_BYTES } from "../stock/limits";
import { type Refusal, type RefusalCode, type Result, UNAVAILABLE } from "../stock/results";
import { NOT_FOUND, named, type ShopUseCase, Visitor } from "./guard";
import type { RequestQueue } from "./request-queue";

export const DATA_PATH = /^\/shops\/([^/?]*)\/data\/([^/?]*)(?:\?(.*))?$/;

const USE_CASES: Record<string, ShopUseCase> = { ...READS, ...DOWNLOADS, ...UPLOADS };
/** Other refusals are ordinary answers, as from a server action: a browser logs every failing status as an error. */
const STATUSES: Partial<Record<RefusalCode, number>> = { unauthorized: 401, forbidden: 403, not_found: 404 };
const compress = compression() as (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

export async function serveData(
  context: Context,
  reads: RequestQueue,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, shopId, name = "", query] = DATA_PATH.exec(request.url ?? "") ?? [];
  const useCase = named(USE_CASES, name);
  // Files have their own limits, as heavy work.
  if (useCase?.kind === "read" && !(await reads.enter(request, response))) return askToRetry(response, UNAVAILABLE);
  const gone = new AbortController();
  response.once("close", () => gone.abort());
  const outcome = useCase ? await call(context, useCase, { request, shopId, query, signal: gone.signal }) : NOT_FOUND;

  // What a refused sender still sends is not waited for.
  if (!request.complete) response.shouldKeepAlive = false;
  compress(request, response, () => {});
  if (useCase?.kind === "download") {
    if (outcome.ok) return sendFile(response, outcome as Result & StreamedDownload);
    // A browser would save an ordinary answer as if it were the file.
    if (outcome.code === "busy" || outcome.code === "unavailable") return askToRetry(response, outcome);
  }
  send(response, jsonAnswer(outcome, outcome.ok ? 200 : (STATUSES[outcome.code] ?? 200)));
}

function askToRetry(response: ServerResponse, refusal: Refusal): void {
  send(response.setHeader("retry-after", "1"), jsonAnswer(refusal, 503));
}

/** Those that say who is asking, and in which language. */
export function visitorHeaders({ headers }: IncomingMessage): Headers {
  return new Headers({ cookie: headers.cookie ?? "", "accept-language": headers["accept-language"] ?? "" });
}

interface Asked {
  request: IncomingMessage;
  shopId: unknown;
  query: string | undefined;
  signal: AbortSignal;
}

async function call(
  context: Context,
  useCase: ShopUseCase,
  { request, shopId, query, signal }: Asked,
): Promise<Result> {
  const { kind, role } = useCase;
  const headers = visitorHeaders(request);
  // Another site's page cannot add a header, and so cannot post a file here in the seller's name.
  if (kind === "upload" && !request.headers["x-stockade-upload"]) return { ok: false, code: "forbidden" };
  const visitor = new Visitor(context, headers);
  const access = await visitor.enterShop(shopId, role, kind !== "upload");
  if (!access.ok) return access;

  const seller = { ...access.seller, signal };
  const hasJson = kind === "read" && request.method === "POST";
  const parsed = visitor.admit(
    useCase,
    seller,
    hasJson ? await bodyOf(request) : Object.fromEntries(new URLSearchParams(query)),
  );
  if (!parsed.ok) return parsed;
  const input = parsed.value as never;
  if (kind === "read") return visitor.run(useCase, seller, input);
  if (kind === "upload")
    return visitor.run(useCase, seller, { ...(input as object), ...uploadOf(request, () => false) });
  const downloader = { ...seller, t: translatorFor(localeOf(headers)) };
  return visitor.unlessItThrows(() =>
    streamDownload(context, downloader, (paced) => useCase(context, paced as never, input) as Opened),
  );
}

/** Undefined, which no schema accepts, for a body that is not JSON or is of unknown or excessive length. */
async function bodyOf(request: IncomingMessage): Promise<unknown> {
  return Number(request.headers["content-length"]) <= MAX_JSON_BYTES ? json(request).catch(() => undefined) : undefined;
}

async function sendFile(response: ServerResponse, { fileName, contentType, body }: StreamedDownload): Promise<void> {
  const disposition = `attachment; filename="${fileName}"`;
  response.writeHead(200, {
    "cache-control": "no-store",
    "content-type": contentType,
    "content-disposition": disposition,
  });
  await pipeline(body as never, response).catch((error: NodeJS.ErrnoException) => {
    // A seller may cancel a download.
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE" && error.name !== "AbortError") throw error;
  });
}
