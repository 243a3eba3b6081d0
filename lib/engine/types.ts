import type { Cluster, Redis } from "ioredis";
import type { Pause } from "../db/driver/plain-mysql";
import type { ChangeStock, Line, StockChange } from "../stock/commands";
import type { PaidLot } from "../stock/numbers/worth";
import type { StoredPart } from "../stock/records/bundle";
import type { ReceiptLine } from "../stock/records/delivery";
import type { Actor, Reason } from "../stock/records/ledger";
import type { Levels } from "../stock/records/location";
import type { WaitingStock } from "../stock/records/preorder";
import type { VersionedStock } from "../stock/records/sku";
import type { WriteResult } from "../stock/results";
import type { UndoneLine } from "./protocol/wire";

export type RedisClient = Redis | Cluster;

export interface ShopRef {
  id: number;
  shard: number;
}

/** Who acts, and in which shop. The engine trusts it: services check it first. */
export interface Caller {
  shop: ShopRef;
  actor: Actor;
  /** Aborts once nobody waits for the answer. Heavy work then stops; a write to the engine does not. */
  signal?: AbortSignal;
  /** Within heavy work: await it between slices. It rejects once the work is to stop. */
  pause?: Pause;
}

export interface NewSku {
  code: string;
  name: string;
  actual: number;
  /** What those units cost. */
  unitCost?: string;
  /** An existing product of the shop, or a fresh `newProductId()`; `productName` names the latter. */
  productId: string;
  productName: string;
}

export interface CreateSkus {
  /** At most 1,000, each code once. An archived code comes back, under the given product and with its history. */
  skus: NewSku[];
  reason?: Reason;
  note?: string;
  reference?: string;
}

/** `lots` say what was paid for units that an import adds. */
export type PricedChange = StockChange & { lots?: PaidLot[] };
export type PricedChanges = Omit<ChangeStock, "changes"> & { changes: PricedChange[] };

/** `sku` is any code that finds it. `aliases` is the whole list, besides the former code that a new `code` adds. */
export interface NameSku {
  sku: string;
  code?: string;
  aliases?: string[];
}

/** The step to reverse, by its `seq`. Here and in the next, lines name SKUs by their keys. */
interface Undo {
  step: number;
  /** Each took back a part of it. */
  earlierUndos: number;
}

export type StockUndo = Undo & { mended?: string; reason?: Reason; note?: string } & (
    | { lines: { sku: string; location: string; by: number; mends: number }[] }
    | { from: string; to: string; lines: UndoneLine[] }
  );

export interface OrderUndo extends Undo {
  kind: "unship" | "unreturn";
  /** The shipment's or the return's. */
  id: string;
  lines: UndoneLine[];
}

/** What a receipt `was` for some SKUs while its delivery had this `version`, and the `lines` that it should have had. */
export interface ReceiptAsRead {
  receiptId: string;
  seq: number;
  version: number;
  was: ReceiptLine[];
  lines: ReceiptLine[];
}

export interface CheckoutRequest {
  id: string;
  holdSeconds: number;
  actor: Actor;
  buyer?: string | null;
  /** One per shop. */
  parts: { shop: ShopRef; lines: Line[] }[];
}

export type CheckoutResult = WriteResult<{ orders: { shopId: number; id: string }[] }>;

export interface LiveSku extends VersionedStock, WaitingStock {
  archived: boolean;
  parts?: StoredPart[];
  /** Absent while all its units are at `main`. */
  levels?: Levels;
  /** The ids of its sales. Some may have ended. */
  sales?: string[];
}

export interface LiveSkus {
  /** By `skuKey`. Unknown keys are left out. */
  skus: Map<string, LiveSku>;
  /** False where their records were too long to read at once. */
  isOneInstant: boolean;
}

/** Running totals of this process, for metrics and benchmarks. */
export interface EngineCounters {
  /** Orders and checkouts asked for, whatever their answer. */
  orders: number;
  scriptCalls: number;
  lookUps: number;
  flushes: number;
  flushedOperations: number;
  flushMs: number;
  rebuilds: number;
  /** Calls answered `unavailable`, for whatever cause. */
  unavailable: number;
  /** Calls in flight now. */
  inFlight: number;
}
