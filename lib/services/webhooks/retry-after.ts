import type { IncomingHttpHeaders } from "node:http";

/** So that one wrong header cannot silence a webhook for days. */
const MAX_SECONDS = 12 * 60 * 60;
const HTTP_DATE = /^[A-Z][a-z]{2,8},? .* \d\d:\d\d:\d\d /;

/** How long an answer asks to be left alone. Undefined where it does not, or not in a way that HTTP knows. */
export function retryAfterSeconds(headers: IncomingHttpHeaders, nowMs: number): number | undefined {
  const text = headers["retry-after"] ?? "";
  // A date is by the receiver's clock.
  const seconds = /^\d+$/.test(text) ? Number(text) : (timeOf(text) - (timeOf(headers.date) || nowMs)) / 1000;
  return seconds > 0 ? Math.min(Math.ceil(seconds), MAX_SECONDS) : undefined;
}

/** The oldest of HTTP's three forms names no zone, and means GMT. */
function timeOf(text = ""): number {
  return HTTP_DATE.test(text) ? Date.parse(text.replace(/( GMT)?$/, " GMT")) : Number.NaN;
}
