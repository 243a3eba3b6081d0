// The redo log, as apply.lua writes it.
import type { DeliveryRecord, ReceiptLine } from "../../stock/records/delivery";
import type { DeliveryStepType } from "../../stock/records/events";
import type { Actor, LedgerKind } from "../../stock/records/ledger";
import type { OrderRecord } from "../../stock/records/order";
import type { SaleRules } from "../../stock/records/sale";
import type { SkuDefinition } from "../../stock/records/sku";
import {
  type LocationsRecord,
  type LuaList,
  listOf,
  type NamePair,
  type NameRecord,
  type PackedOrder,
  type SaleRecord,
  unpackOrder,
} from "./packed";
import type { Deferral, Once, Reply, UndoHeader, UnitsLine } from "./wire";

interface MoveExtras {
  /** Absent while the SKU is all at `main`. */
  level?: { location: string; sells: boolean; change: number; units: number };
  incoming?: { change: number; units: number };
  /** On `receive`, `correct` and an import's rows: the row's units by what each cost. A correction's are negative where it takes some off. */
  lots?: { units: number; unitCost?: string }[];
  /** As the ledger's column. */
  mends?: number;
  /** Where orders wait for the SKU, before the row or after it. */
  waits?: [waitingChange: number, waiting: number, earmarkedChange: number, earmarked: number];
  /** As the ledger's `bundleKey` and `bundles`. */
  bundle?: [key: string, count?: number];
}

/** One ledger row. The numbers without "change" are the SKU's after it. */
export interface Move extends MoveExtras {
  kind: LedgerKind;
  key: string;
  quantity: number;
  actualChange: number;
  availableChange: number;
  heldChange: number;
  actual: number;
  available: number;
  held: number;
  version: number;
}

type PackedMove = [LedgerKind, string, number, number, number, number, number, number, number, number, MoveExtras?];

function unpackMove(packed: PackedMove): Move {
  const [kind, key, quantity, actualChange, availableChange, heldChange, actual, available, held, version, extras] =
    packed;
  const move = { kind, key, quantity, actualChange, availableChange, heldChange, actual, available, held, version };
  return extras ? Object.assign(move, extras) : move;
}

/** What one line of an order did to a sale. `sold` is the item's after it. */
export interface SaleCount {
  sale: string;
  sku: string;
  soldChange: number;
  paidChange: number;
  sold: number;
  /** What the order's buyer had before it, or false for none. Absent where it leaves their allowance alone. */
  allowance?: number | false;
}

type PackedCount = [string, string, number, number, number, (number | false)?];

function unpackCount([sale, sku, soldChange, paidChange, sold, allowance]: PackedCount): SaleCount {
  return { sale, sku, soldChange, paidChange, sold, allowance };
}

/** A receipt and a correction have the rest, as in `StepHeaderFacts`. */
export interface DeliveryHeader {
  type: DeliveryStepType;
  lines?: UnitsLine[];
  receipt?: LuaList<ReceiptLine>;
  received?: LuaList<[lineIndex: number, units: number]>;
  mended?: string;
}

/** One change to one shop. Records are as they stand after it. */
export interface Step extends Partial<Once> {
  /** Which operation of the script call made it. */
  call: number;
  shop: string;
  actor: Actor;
  moves: Move[];
  header?:
    | { type: "order.amended" }
    | { type: "sale.changed"; before: SaleRules; ends?: true }
    | { type: "sku.changed"; sku: SkuDefinition }
    | DeliveryHeader
    | UndoHeader;
  /** The SKU whose code or aliases it changed, and the names that it pointed elsewhere. */
  named?: { key: string; names: NamePair[] };
  names?: ({ name: string; before?: NameRecord } & NameRecord)[];
  orderId?: string;
  order?: OrderRecord;
  counts?: SaleCount[];
  saleId?: string;
  sale?: SaleRecord;
  locations?: LocationsRecord;
  deliveryId?: string;
  delivery?: DeliveryRecord;
}

export interface LogEntry {
  position: number;
  token: string;
  previous: string;
  atMs: number;
  steps: Step[];
  /** In the text, steps and replies name these by their number, from 1. */
  orders: OrderRecord[];
  /** Its bytes, and about as many more as its ledger rows and its SKUs' levels take in a flush. */
  weight: number;
}

const [ROW_WEIGHT, LEVEL_WEIGHT] = [250, 500];

export function parseEntry(position: number, token: string, text: string): LogEntry {
  const { previous, atMs, steps, orders: packed } = JSON.parse(text);
  const orders = (packed as PackedOrder[]).map(unpackOrder);
  let weight = text.length;
  for (const step of steps) {
    step.moves = listOf<PackedMove>(step.moves).map(unpackMove);
    for (const { level } of step.moves) weight += level ? ROW_WEIGHT + LEVEL_WEIGHT : ROW_WEIGHT;
    // Its name in the log, which servers of other versions read too.
    if (step.headline) step.header = step.headline;
    if (step.counts) step.counts = step.counts.map(unpackCount);
    if (step.order) step.order = orders[step.order - 1];
  }
  return { position, token, previous, atMs, steps, orders, weight };
}

/** Puts in each reply the order that it names or has packed. */
export function parseReplies(text: string, entry: LogEntry | undefined): (Reply | Deferral)[] {
  const replies = JSON.parse(text);
  for (const reply of replies) {
    if (reply.order)
      reply.order = typeof reply.order === "number" ? entry?.orders[reply.order - 1] : unpackOrder(reply.order);
  }
  return replies;
}
