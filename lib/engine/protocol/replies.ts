// The scripts' replies, as callers get them.
import { formatExpiry, unpackLine } from "../../stock/order";
import {
  invalidRequest,
  type LineProblem,
  type OrderResult,
  type Refusal,
  type SaleResult,
  type SkusResult,
  UNAVAILABLE,
} from "../../stock/results";
import { skuKey, stockLevel } from "../../stock/sku";
import { listOf, type Reply } from "./wire";

/** The request's own lines. A code that the shop does not have is named as the caller typed it. */
type Typed = readonly { sku: string }[];

export function orderResult(reply: Reply, id: string, typed: Typed = []): OrderResult {
  if (!("order" in reply)) return refusalOf(reply, typed);
  const [status, , expiresAtMs, , lines, buyer, sale] = reply.order;
  const codes = listOf(reply.codes);
  const order = {
    id,
    status,
    expiresAt: formatExpiry(expiresAtMs),
    buyer: buyer || null,
    sale: sale || null,
    lines: listOf(lines).map((line, index) => unpackLine(line, codes[index] ?? line[0])),
  };
  return { ok: true, replayed: reply.code === "replayed", order };
}

export function skusResult(reply: Reply, typed: Typed): SkusResult {
  if (!("skus" in reply)) return refusalOf(reply, typed);
  const skus = reply.skus.map(([code, actual, available, held]) => ({ code, ...stockLevel(actual, available, held) }));
  return { ok: true, replayed: reply.code === "replayed", skus };
}

export function saleResult(reply: Reply, id: string, typed: Typed = []): SaleResult {
  if (!("sale" in reply)) return refusalOf(reply, typed);
  const { quota, perBuyerLimit, startsAtMs, endsAtMs, sold, paid } = reply.sale;
  const sale = {
    id,
    sku: reply.codes[0],
    quota,
    perBuyerLimit: perBuyerLimit || null,
    startsAt: new Date(startsAtMs).toISOString(),
    endsAt: new Date(endsAtMs).toISOString(),
    sold,
    paid,
  };
  return { ok: true, replayed: reply.code === "replayed", sale };
}

export function refusalOf(reply: Reply, typed: Typed): Refusal {
  if ("lines" in reply) return lineRefusal(reply, typed);
  switch (reply.code) {
    case "sale_not_started":
      return { ok: false, code: reply.code, startsAt: new Date(reply.atMs).toISOString() };
    case "sale_ended":
      return { ok: false, code: reply.code, endsAt: new Date(reply.atMs).toISOString() };
    case "sale_sku_missing":
      return invalidRequest([{ path: ["sale"], message: "None of the order's lines is for this sale's SKU" }]);
    case "buyer_missing":
      return invalidRequest([{ path: ["buyer"], message: "This sale has a limit per buyer, so name the buyer" }]);
    case "sku_has_open_orders":
    case "order_not_paid":
    case "sale_sold_out":
    case "buyer_limit":
    case "not_found":
    case "id_reused":
    case "order_not_found":
    case "order_cancelled": {
      const { final: _final, ...refusal } = reply;
      return { ok: false, ...refusal } as Refusal;
    }
    default:
      return UNAVAILABLE;
  }
}

function lineRefusal(reply: Extract<Reply, { lines: unknown }>, typed: Typed): Refusal {
  let typedCodes: Map<string, string> | undefined;
  const asTyped = (key: string): string => {
    typedCodes ??= new Map(typed.map(({ sku }) => [skuKey(sku), sku]));
    return typedCodes.get(key) ?? key;
  };
  const lines = reply.lines.map(
    ({ key, sku, ...problem }) => ({ sku: sku ?? asTyped(key), ...problem }) as LineProblem,
  );
  if (reply.code !== "invalid_request") return { ok: false, code: reply.code, lines };
  const issues = lines.map(({ sku }) => ({ path: "", message: `${sku} would hold more units than a SKU can` }));
  return { ok: false, code: reply.code, issues, lines };
}
