// What the engine and the Lua scripts say to each other, as JSON.
import type { Actor, LedgerKind, Reason } from "../../stock/ledger";
import type { OrderStatus, PackedLine } from "../../stock/order";
import type { LineProblem } from "../../stock/results";

/** Lua cannot tell an empty list from an empty object, and sends `{}` for both. */
export type LuaList<Item> = Item[] | Record<string, never>;

export function listOf<Item>(list: LuaList<Item> | undefined): Item[] {
  return Array.isArray(list) ? list : [];
}

/** An empty string stands for none. */
export type PackedOrder = [
  status: OrderStatus,
  version: number,
  expiresAtMs: number,
  fingerprint: string,
  lines: LuaList<PackedLine>,
  buyer: string,
  sale: string,
  checkout: string,
];

export interface SaleRecord {
  sku: string;
  quota: number;
  /** 0 for none. */
  perBuyerLimit: number;
  startsAtMs: number;
  endsAtMs: number;
  sold: number;
  paid: number;
  version: number;
  fingerprint: string;
}

/** What Lua passes on to the log without reading it. */
export interface Details {
  reason?: Reason;
  note?: string;
  reference?: string;
  /** One per move of a creation. */
  created?: [code: string, name: string, productId: string, productName: string][];
}

/** `sku` is a `skuKey`. */
export type OperationLine = { sku: string } & (
  | { quantity?: number }
  | { code: string; actual: number }
  | { actual: number; expectedActual: number }
  | { by: number }
);

interface Once {
  /** The caller's id, within its namespace. */
  key: string;
  fingerprint: string;
  details: Details;
}

/** One per file in lua/operations. */
export type OperationBody =
  | ({ kind: "create_skus" | "archive_skus" | "restore_skus" | "change_stock"; lines: OperationLine[] } & Once)
  | {
      kind: "reserve" | "probe";
      orderId: string;
      fingerprint: string;
      lines: OperationLine[];
      holdMs: number;
      paid?: true;
      buyer?: string;
      sale?: string;
      checkout?: string;
    }
  | { kind: "pay" | "cancel"; orderId: string }
  | ({ kind: "cancel_part" | "ship" | "take_back"; orderId: string; lines?: OperationLine[] } & Once)
  | { kind: "settle"; orderId: string; confirmedFingerprint?: string }
  | { kind: "expire"; maxLines: number }
  | { kind: "create_sale"; saleId: string; terms: SaleRecord; lines: OperationLine[] }
  | { kind: "end_sale"; saleId: string };

export type Operation = OperationBody & {
  shop: string;
  actor: Actor;
  /** The next two hold what MySQL knows of the operation's ids, beyond what Redis does. */
  lookedUp?: true;
  storedOrder?: PackedOrder;
  storedFingerprint?: string;
};

export type Success = { code: "applied" | "replayed" } & (
  | { order: PackedOrder; codes: LuaList<string> }
  | { skus: [code: string, actual: number, available: number, held: number][] }
  | { sale: SaleRecord; codes: [string] }
);

export type Reply = { final?: boolean } & (
  | Success
  | { code: LineProblem["code"]; lines: (Omit<LineProblem, "sku"> & { key: string; sku?: string })[] }
  | { code: "sku_has_open_orders"; sku: string; pending: number }
  | { code: "order_not_paid"; status: OrderStatus }
  | { code: "sale_not_started" | "sale_ended"; atMs: number }
  | { code: "sale_sold_out"; requested: number; left: number }
  | { code: "buyer_limit"; requested: number; limit: number; left: number }
  | { code: "not_found"; what: "sale" }
  | { code: "id_reused" | "order_not_found" | "order_cancelled" | "sale_sku_missing" | "buyer_missing" }
  | { code: "unsettled"; checkout: string }
  | { code: "expired"; count: number }
  | { code: "look_up" | "later" | "known" | "possible" | "unavailable" }
);

export type Move = [
  kind: LedgerKind,
  skuKey: string,
  quantity: number,
  actualChange: number,
  availableChange: number,
  heldChange: number,
  actual: number,
  available: number,
  held: number,
  version: number,
];

/** One change to one shop, as the redo log holds it. Records are as they stand after it. */
export interface Step extends Partial<Once> {
  /** Which operation of the script call made it. */
  call: number;
  shop: string;
  actor: Actor;
  moves: LuaList<Move>;
  orderId?: string;
  order?: PackedOrder;
  saleId?: string;
  sale?: SaleRecord;
  soldChange?: number;
}

export interface LogEntry {
  position: string;
  token: string;
  previous: string;
  atMs: number;
  steps: Step[];
  bytes: number;
}

export function parseEntry(position: string, token: string, text: string): LogEntry {
  return { position, token, bytes: text.length, ...JSON.parse(text) };
}
