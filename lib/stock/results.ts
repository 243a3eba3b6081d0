import type { FileProblem } from "./imports";
import { MEGABYTE } from "./limits";
import type { Order, OrderStatus } from "./order";
import type { Sale } from "./sale";
import type { SkuStock } from "./sku";

/** Why one line of a request failed, with the numbers needed to put it right. */
export type LineProblem = { sku: string /** In a checkout. */; shopId?: string } & (
  | { code: "sku_not_found" }
  | { code: "sku_exists" }
  | { code: "insufficient_stock"; requested: number; available: number }
  | { code: "stale_count"; expectedActual: number; actual: number; pending: number }
  | { code: "below_pending"; requested: number; actual: number; pending: number }
  | { code: "exceeds_order"; requested: number; left: number }
  /** The SKU's actual would pass `max`. */
  | { code: "invalid_request"; requested: number; actual: number; max: number }
);

export interface InputIssue {
  /** As `lines.0.quantity`; empty for the input as a whole. */
  path: string;
  message: string;
}

/** Refusals are values: a thrown error would lose its numbers on the way to a browser. */
export type Refusal = { ok: false } & (
  | { code: Exclude<LineProblem["code"], "invalid_request">; lines: LineProblem[] }
  | { code: "invalid_request"; issues: InputIssue[]; lines?: LineProblem[] }
  | { code: "sku_has_open_orders"; sku: string; pending: number }
  | { code: "order_not_paid"; status: OrderStatus }
  | { code: "sale_not_started"; startsAt: string }
  | { code: "sale_ended"; endsAt: string }
  | { code: "sale_sold_out"; requested: number; left: number }
  | { code: "buyer_limit"; requested: number; limit: number; left: number }
  | { code: "not_found"; what?: "sale" | "product" | "preview" | "shop" | "key"; id?: string }
  | { code: "id_reused" | "order_not_found" | "order_cancelled" | "checkout_aborted" }
  | { code: "unauthorized" | "forbidden" }
  | { code: "unreadable_file" | "too_large"; detail: string; problem?: FileProblem }
  /** The outcome is unknown: retry with the same id. */
  | { code: "unavailable" }
);
export type RefusalCode = Refusal["code"];

export type Result<Value = object> = ({ ok: true } & Value) | Refusal;

/** `replayed`: the write had been applied before this call, and nothing moved. */
export type WriteResult<Value> = Result<Value & { replayed: boolean }>;
export type OrderResult = WriteResult<{ order: Order }>;
export type SkusResult = WriteResult<{ skus: SkuStock[] }>;
export type SaleResult = WriteResult<{ sale: Sale }>;

export const UNAVAILABLE: Refusal = { ok: false, code: "unavailable" };

export function tooLarge(maxBytes: number): Refusal {
  return { ok: false, code: "too_large", detail: `The body is larger than ${maxBytes / MEGABYTE} MB.` };
}

export function invalidRequest(issues: readonly { path: readonly PropertyKey[]; message: string }[]): Refusal {
  return {
    ok: false,
    code: "invalid_request",
    issues: issues.map(({ path, message }) => ({ path: path.join("."), message })),
  };
}
