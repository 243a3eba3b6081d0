// Orders as the dashboard lists, shows and ships them.
import { z } from "zod";
import { sumOf } from "../../util/sum-of";
import { Id, Instant, type Line, OrderVersion, SkuCode } from "../commands";
import { SeqCursor } from "../cursor";
import { MAX_LINES } from "../limits";
import type { MovedLine, PartsChange } from "../order-bundles";
import type { Share } from "../origins";
import type { ShelvedSku } from "../picking";
import type { Actor, LedgerKind } from "../records/ledger";
import {
  ORDER_STATUSES,
  type Order,
  type OrderLine,
  type OrderStatus,
  stockLinesOf,
  unshipped,
} from "../records/order";
import type { Refusal } from "../results";

/** `open` is held or paid: the orders behind "pending". Those that lack units are `waiting`, and other paid ones `ready`. */
const STATUS_FILTERS = ["open", ...ORDER_STATUSES, "waiting", "ready"] as const;
export type StatusFilter = (typeof STATUS_FILTERS)[number];

/** Whether its list counts pending units. */
export function isOpen(status: string | undefined): boolean {
  return status === "open" || status === "held" || status === "paid" || status === "ready";
}

/** The units that an order's status speaks of: of a paid order, those that are still to be packed. */
export function unitsInStatus(status: OrderStatus, line: OrderLine): number {
  return status === "shipped" ? line.shipped : status === "cancelled" ? line.cancelled : unshipped(line);
}

export const ORDER_SORTS = ["newest", "oldest"] as const;

export const OrdersQuery = z.object({
  /** Parts of an order's id, buyer, channel, note or tracking numbers, in any order, or a whole SKU code. */
  q: z.string().trim().optional(),
  status: z.enum(STATUS_FILTERS).optional(),
  sku: SkuCode.optional(),
  /** A product's id. As with `sku`, a list of open orders has only those that still owe some of it. */
  product: Id.optional(),
  /** Only orders with a line that counts in it. */
  sale: Id.optional(),
  channel: Id.optional(),
  /** When it was placed. Both instants are included. */
  from: Instant.optional(),
  to: Instant.optional(),
  sort: z.enum(ORDER_SORTS).optional(),
  cursor: SeqCursor.optional(),
});
export type OrdersQuery = z.output<typeof OrdersQuery>;

/** On screen, paid and waiting orders are a queue: those who have waited longest come first. */
export function sortOf({ status, sort }: { status?: string; sort?: string }): (typeof ORDER_SORTS)[number] {
  const isQueue = status === "paid" || status === "ready" || status === "waiting";
  return ORDER_SORTS.find((each) => each === sort) ?? (isQueue ? "oldest" : "newest");
}

export interface OrderSummary extends Order {
  /** When it was placed or, in a list of sales, paid. */
  at: string;
  /**
   * The first few that have units in this list, starting with the SKUs that were asked for, and then those that wait.
   * `units` is how many. A bundle has only the parts that were asked for.
   */
  lines: (OrderLine & { units: number })[];
  /** How many lines have such units. */
  lineCount: number;
  /** What the order adds to the list's total. */
  units: number;
  /** Over all lines. */
  totals: LineTotals;
}

export type LineTotals = Pick<OrderLine, "shipped" | "returned" | "cancelled" | "waiting">;

/** In the shelves' units, so that a part that came back alone counts. */
export function totalsOf(lines: OrderLine[]): LineTotals {
  const units = [...stockLinesOf(lines).values()];
  const total = (name: keyof LineTotals): number => sumOf(units, (line) => line[name] ?? 0);
  const waiting = total("waiting") || undefined;
  return { shipped: total("shipped"), returned: total("returned"), cancelled: total("cancelled"), waiting };
}

export interface OpenCounts {
  held: number;
  paid: number;
  /** These two are there only while some order waits. */
  waiting?: number;
  ready?: number;
}

export interface OrderList {
  items: OrderSummary[];
  nextCursor: string | null;
  /** Where a search stopped short in a large shop: how many more orders this page has room for, from `nextCursor` on. */
  roomLeft?: number;
  /** The units of all pages, where that is known without reading them. */
  total?: number;
  /** The shop's open orders. Left out under any filter but the status, which they would not describe. */
  counts?: OpenCounts;
  /** Whether any of the shop's orders waits, whatever the filter. */
  hasWaiting?: boolean;
  /** The shop's, whatever the filter. */
  channels?: string[];
  /** Of the filter's product. */
  productName?: string;
}

export type OrderStep = { at: string; actor: Actor } & (
  | {
      kind: LedgerKind;
      /** Of a shipment or a return, and of what undid one. */
      id?: string;
      /** `location` is where units left from or came back to. A return without one was not restocked. */
      lines: (MovedLine & { undone?: number })[];
    }
  | {
      kind: "amend";
      /** Only those that it changed. Null where that would take the steps before those that are listed. */
      lines: { sku: string; before: number; after: number }[] | null;
      /** The bundles that it gave other parts. */
      newParts: PartsChange[];
      /** Where it moved the end of the hold. */
      hold?: { until: string; isLater: boolean };
    }
);

/** The units of a step that have not been undone. */
export function unitsStanding(step: OrderStep): number {
  return step.kind === "amend" ? 0 : sumOf(step.lines, ({ quantity, undone = 0 }) => quantity - undone);
}

/** Of one SKU: `units` that waiting orders were given since some step and have not shipped, and those that no order has. */
export interface GivenUnits {
  sku: string;
  units: number;
  free: number;
}

/** What orders would wait for again, if a mend of that step took so many units off sale. */
export function waitingAgain(given: GivenUnits[], takenOf: (sku: string) => number): Line[] {
  return given.flatMap(({ sku, units, free }) => {
    const quantity = takenOf(sku) - free;
    // Beyond those, the mend is refused.
    return quantity > 0 && quantity <= units ? { sku, quantity } : [];
  });
}

/** Of an order that was refused for lack of units. */
export interface PreorderProspect {
  /** All that it lacks, if all of that could wait. */
  waits: (Line & { expectedAt?: string })[];
  /** The SKUs that take pre-orders and yet cannot wait: a bundle needs them, or there is `room` for too few. */
  obstacles: { sku: string; why: "bundle" | "limit"; room: number }[];
}

export interface OrderUndoPreview {
  /** What is left to undo, and how much of it is `possible`. Without a `location`, no units move. */
  lines: { sku: string; location?: string; units: number; possible: number }[];
  /** Since a return. */
  given: GivenUnits[];
  /** Why not all of it is. */
  refusal?: Refusal;
}

export interface OrderStory {
  order: Order;
  /**
   * Of its lines and their parts, with where the units that have shipped and not come back left from. `expectedAt` is
   * when the last unit that it waits for should come, if that is known.
   */
  skus: (ShelvedSku & { shippedFrom: Share[]; expectedAt?: string })[];
  /** Oldest first. Empty for an order that was cancelled before it arrived. */
  steps: OrderStep[];
  /** Of a very long history: how many are left out. */
  earlierSteps: number;
  /** The bundles that it has yet to ship, and whose SKUs have other parts by now. */
  changedBundles: PartsChange[];
  /** Why an expired order could not be paid now. */
  paymentRefusal?: Refusal;
}

export const OfOrder = z.strictObject({ orderId: Id });
export const OfOrders = z.strictObject({ orderIds: z.array(Id).min(1).max(MAX_LINES) });

/** An order as the seller was shown it. */
export const SeenOrder = OfOrder.extend({ expectedVersion: OrderVersion });
export type SeenOrder = z.output<typeof SeenOrder>;

/** One id serves every shipment, since a shipment's id is unique only within its order. */
export const ShipOrders = z.strictObject({ id: Id, orders: z.array(SeenOrder).min(1).max(MAX_LINES) });
export type ShipOrders = z.output<typeof ShipOrders>;

export interface ShippedOrders {
  shipped: number;
  /** Paid orders that were not as the seller had seen them, as they are now. */
  changed: OrderSummary[];
  refused: { orderId: string; refusal: Refusal }[];
  /** Orders that may or may not have shipped. */
  unanswered: string[];
}
