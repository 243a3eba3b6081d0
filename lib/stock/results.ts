import type { FileProblem } from "./imports";
import { MEGABYTE } from "./limits";
import type { Delivery } from "./records/delivery";
import type { Location } from "./records/location";
import type { Order, OrderStatus } from "./records/order";
import type { Sale } from "./records/sale";
import type { SkuStock } from "./records/sku";

/** Why one line of a request failed, with the numbers needed to put it right. */
export type LineProblem = { sku: string /** In a checkout. */; shopId?: string } & (
  | { code: "sku_not_found" }
  /** With `takenBy`, that SKU has `sku` as its code or as an alias. */
  | { code: "sku_exists"; takenBy?: string }
  | { code: "barcode_taken"; barcode: string; takenBy: string }
  /** With `bundle`, the order wants that, and `sku` is a part of it which only the sale sells. */
  | { code: "sku_in_sale"; sale: string; bundle?: string }
  /** It has no units of its own, and so cannot be counted, moved, bought in or made a part. */
  | { code: "sku_is_bundle" }
  /** `bundles` are the first few of its `bundleCount`. */
  | { code: "sku_is_part"; bundleCount: number; bundles?: string[] }
  /** Why it cannot be a bundle. `units` are at any location. */
  | { code: "sku_has_stock"; units: number; incoming: number; waiting: number }
  | { code: "order_waiting"; requested: number; waiting: number; left: number }
  | { code: "sku_incoming"; incoming: number }
  | { code: "location_required" }
  | { code: "location_short"; location: string; requested: number; units: number }
  | { code: "exceeds_delivery"; requested: number; left: number }
  /** `requested` is with what the order's bundles take of it. `preorderable` where the order would have waited. */
  | { code: "insufficient_stock"; requested: number; available: number; preorderable?: number }
  /** With `location`, both actuals are its units. */
  | { code: "stale_count"; expectedActual: number; actual: number; pending: number; location?: string }
  /** `requested` and `actual` are the whole SKU's, also with `location`. A mend names the newest `orders` that it would leave short. */
  | { code: "below_pending"; requested: number; actual: number; pending: number; location?: string; orders?: string[] }
  | { code: "below_sold"; requested: number; sold: number }
  | { code: "below_received"; requested: number; received: number }
  | { code: "shipment_returned"; returned: number }
  | { code: "exceeds_order"; requested: number; left: number; bundle?: string }
  /** The SKU's actual would pass `max`. */
  | { code: "invalid_request"; requested: number; actual: number; max: number }
);

export interface InputIssue {
  /** As `lines.0.quantity`; empty for the input as a whole. */
  path: string;
  message: string;
}

type Findable =
  | "sale"
  | "shipment"
  | "return"
  | "receipt"
  | "change"
  | "supplier"
  | "product"
  | "preview"
  | "shop"
  | "key"
  | "webhook";

/** Refusals are values: a thrown error would lose its numbers on the way to a browser. */
export type Refusal = { ok: false } & (
  | { code: Exclude<LineProblem["code"], "invalid_request">; lines: LineProblem[] }
  | { code: "invalid_request"; issues: InputIssue[]; lines?: LineProblem[] }
  /** The step would change over `limit` pairs of SKU and location. Its first `fits` SKUs would not. */
  | { code: "too_many_rows"; limit: number; fits: number }
  | { code: "sku_has_open_orders"; sku: string; pending: number; waiting?: number }
  | { code: "order_not_paid"; status: OrderStatus }
  | { code: "stale_order" | "stale_delivery" | "stale_sale"; expectedVersion: number; version: number }
  | { code: "sale_not_started"; sale: string; startsAt: string }
  | { code: "sale_paused"; sale: string }
  | { code: "sale_ended"; sale: string; endsAt: string }
  | { code: "sale_sold_out"; sale: string; sku: string; requested: number; left: number }
  | { code: "buyer_limit"; sale: string; requested: number; limit: number; left: number }
  | { code: "location_not_found" | "location_in_use"; id: string }
  | { code: "order_closed" | "delivery_not_found" | "delivery_closed" }
  /** It has open purchase orders. */
  | { code: "supplier_in_use"; supplier: string }
  /** Renaming would merge the two, which was not asked for. */
  | { code: "supplier_exists"; supplier: string }
  /** MySQL objects to the write itself. Nothing changed, and sending it again will not help. */
  | { code: "write_rejected" }
  | { code: "not_found"; what?: Findable; id?: string }
  | { code: "id_reused" | "order_not_found" | "order_cancelled" | "checkout_aborted" }
  | { code: "unauthorized" | "forbidden" }
  /** The installation is a copy, which tells the outside nothing. */
  | { code: "not_live" }
  | { code: "location_required"; lines: LineProblem[]; detail: string; problem: FileProblem }
  | { code: "unreadable_file" | "too_large"; detail: string; problem?: FileProblem }
  /** The shop has `limit` heavy jobs under way. Nothing was started. */
  | { code: "busy"; limit: number }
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
export type LocationsResult = WriteResult<{ locations: Location[] }>;
export type DeliveryResult<Shown = Delivery> = WriteResult<{ delivery: Shown }>;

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
