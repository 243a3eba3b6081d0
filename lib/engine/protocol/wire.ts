// The operations that the engine sends to apply.lua, and its replies, as JSON.
import type { PaidLot } from "../../stock/numbers/worth";
import type { DeliveryRecord, MissingFate, ReceiptLine } from "../../stock/records/delivery";
import type { Actor, Reason } from "../../stock/records/ledger";
import type { Levels, StoredLocation } from "../../stock/records/location";
import type { OrderRecord, OrderStatus } from "../../stock/records/order";
import type { PreorderTerms } from "../../stock/records/preorder";
import type { LineProblem } from "../../stock/results";
import type { LuaList, NamePair, OrderAbout, SaleRecord } from "./packed";

/** What Lua passes on to the log. */
export interface Details {
  reason?: Reason;
  note?: string;
  reference?: string;
  /** One for each SKU that a step creates. */
  created?: [code: string, name: string, productId: string, productName: string][];
}

/** Here and below, `sku` is the `skuKey` of a code, which Lua resolves; or with `byKey`, a SKU's own key. */
export interface UnitsLine {
  sku: string;
  quantity: number;
  location?: string;
  /** The bundle that it is a part of. */
  of?: string;
}

/** `seen` is each SKU's version from before its queue was read. */
export interface QueueChange {
  lines: { sku: string; seen: number }[];
  orders: { id: string; lines: UnitsLine[] }[];
}

/** Of an undo: `mends` is the ledger row that it reverses. */
export type UndoneLine = UnitsLine & { mends: number };

export type StockLine = { sku: string; location?: string; mends?: number } & (
  | { code?: undefined }
  | { code: string; name: string; actual: number; unitCost?: string }
  | { actual: number; expectedActual: number; lots?: PaidLot[] }
  | { by: number; lots?: PaidLot[] }
);

export interface Once {
  /** The caller's id, within its namespace. */
  key: string;
  fingerprint: string;
  details: Details;
}

/** `step` is the `seq` of the one that it reverses, and `mended` that one's id. */
export interface UndoHeader {
  type: "stock.undone";
  step: number;
  mended?: string;
}

/** One per file in lua/operations. */
export type OperationBody = { byKey?: true } & (
  | ({ headline?: UndoHeader } & Once &
      (
        | { kind: "create_skus" | "archive_skus" | "restore_skus" | "change_stock"; lines: StockLine[] }
        | { kind: "move_stock"; from: string; to: string; lines: UnitsLine[] }
      ))
  | { kind: "name_sku"; lines: [{ sku: string }]; by: string; code?: NamePair; aliases?: NamePair[] }
  | { kind: "define_sku"; lines: [{ sku: string }]; parts?: UnitsLine[] | false; preorder?: PreorderTerms | false }
  | ({ kind: "fill" | "unfill" } & QueueChange)
  | NewOrder
  | { kind: "pay"; orderId: string; expectedVersion?: number }
  | { kind: "cancel" | "expire"; orderId: string }
  | { kind: "settle"; orderId: string; confirmedFingerprint?: string }
  | ({ orderId: string; lines?: UnitsLine[]; expectedVersion?: number } & Once &
      (
        | { kind: "cancel_part" }
        | { kind: "amend"; holdMs: number; extends: boolean; preorder?: true; items?: { sku: string }[] }
        | { kind: "ship"; picks?: UnitsLine[]; location?: string; tracking?: string; partly?: true }
        | { kind: "take_back"; parts: UnitsLine[] }
        | { kind: "unship" | "unreturn"; lines: UndoneLine[] }
      ))
  | { kind: "create_sale"; saleId: string; terms: SaleRecord }
  | ({ kind: "edit_sale"; saleId: string; items?: { sku: string; quota: number }[] } & {
      paused?: boolean;
      expectedVersion?: number;
    } & Partial<Pick<SaleRecord, "startsAtMs" | "endsAtMs" | "perBuyerLimit">>)
  | { kind: "end_sale"; saleId: string }
  | { kind: "create_location"; location: StoredLocation }
  | { kind: "edit_location" | "delete_location"; id: string; name?: string; position?: number }
  | { kind: "send_delivery"; deliveryId: string; delivery: DeliveryRecord }
  | ({ deliveryId: string; expectedVersion?: number } & Once &
      (
        | { kind: "receive_delivery"; lines?: ReceiptLine[] }
        | { kind: "correct_receipt"; receiptId: string; mends: number; was: ReceiptLine[]; lines: ReceiptLine[] }
        | {
            kind: "amend_delivery";
            lines?: (UnitsLine & { unitCost?: string; keepsCost?: true })[];
            expectedAt?: string | false;
          }
      ))
  | { kind: "close_delivery"; deliveryId: string; missing?: MissingFate }
);

export interface NewOrder {
  kind: "reserve" | "probe";
  orderId: string;
  fingerprint: string;
  lines: UnitsLine[];
  holdMs: number;
  paid?: true;
  preorder?: true;
  about?: OrderAbout;
  /** Positions at which MySQL is known to have had no order with this id, and none by this buyer. */
  newAt?: number;
  newBuyerAt?: number;
  /** The shard's flush is overdue. */
  awaitsMysql?: true;
}

export type Operation = OperationBody & {
  shop: string;
  actor: Actor;
  /** What a look-up found, by field: a record's text, or false for none. MySQL was at `storedAt` or beyond. */
  stored?: Record<string, string | false>;
  storedAt?: number;
};

type Done<Value> = { code: "applied" | "replayed" } & Value;

/** `codes` spell the SKUs of the record's lines. */
type Success =
  | Done<{ order: OrderRecord; codes: LuaList<string> }>
  | Done<{
      skus: LuaList<[code: string, actual: number, available: number, held: number, levels?: Levels]>;
      namedLevelsOnly?: true;
    }>
  | Done<{ sale: SaleRecord; codes: string[] }>
  | Done<{ locations: StoredLocation[] }>
  | Done<{ delivery: DeliveryRecord; codes: string[] }>;

export type InvalidRule =
  | "sale_sku_missing"
  | "buyer_missing"
  | "too_many_lines"
  | "too_many_amendments"
  | "too_many_shipments"
  | "too_many_changes"
  | "too_many_units"
  | "too_many_sales"
  | "too_many_locations"
  | "too_many_locations_ever"
  | "location_does_not_sell"
  | "missing_not_named"
  | "listed_twice"
  | "too_many_aliases"
  | "ends_too_early"
  | "ends_in_past"
  | "transfer_amended"
  | "part_of_itself"
  | "bundle_waits"
  | "too_many_bundles"
  | "bundle_split"
  | "no_longer_bundle";

export type Refused =
  | { code: LineProblem["code"]; lines: (Omit<LineProblem, "sku"> & { key: string; sku?: string })[] }
  | { code: "invalid"; rule: InvalidRule }
  | { code: "too_many_rows"; limit: number; fits: number }
  | { code: "sku_has_open_orders"; sku: string; pending: number; waiting?: number }
  | { code: "order_not_paid"; status: OrderStatus }
  | { code: "stale_order" | "stale_delivery" | "stale_sale"; expectedVersion: number; version: number }
  | { code: "sale_not_started" | "sale_ended"; sale: string; atMs: number }
  | { code: "sale_paused"; sale: string }
  | { code: "sale_sold_out"; sale: string; sku: string; requested: number; left: number }
  | { code: "buyer_limit"; sale: string; requested: number; limit: number; left: number }
  | { code: "not_found"; what: "sale" }
  | { code: "location_not_found" | "location_in_use"; id: string }
  | { code: "id_reused" | "order_not_found" | "order_cancelled" }
  | { code: "order_closed" | "delivery_not_found" | "delivery_closed" }
  | { code: "unsettled"; checkout: string }
  /** These two are the engine's own. */
  | { code: "unavailable" }
  | { code: "write_rejected" };

/** Of the operations that only the engine sends. */
type Finding =
  | { code: "known" | "possible" | "not_due" }
  | { code: "expired"; lineCount: number }
  | { code: "queue_changed"; units: number };

/** `final`: it may go to the caller without waiting for MySQL. */
export type Reply = { final?: boolean } & (Success | Refused | Finding);

/** The operation has not been decided yet. */
export type Deferral = { code: "look_up"; fields: string[] } | { code: "later" };

/** What an operation has in common with its retries, and with no other. */
export function identityOf(operation: Operation): string {
  const { shop, kind, key, orderId, deliveryId, fingerprint } = operation as Operation & Record<string, unknown>;
  return JSON.stringify([shop, kind, key, orderId, deliveryId, fingerprint]);
}

/** How much work an operation is for Lua, as far as the request shows. */
export function lineCountOf(operation: OperationBody): number {
  if (operation.kind === "create_sale") return operation.terms.items.length;
  if (operation.kind === "edit_sale") return operation.items?.length ?? 1;
  if (operation.kind === "send_delivery") return operation.delivery.lines.length;
  if ("orders" in operation) return operation.orders.length;
  return ("lines" in operation && operation.lines?.length) || 1;
}
