// Turns the history's rows into the feed's events.
import { type LedgerRow, placeOf } from "../../db/queries/ledger/ledger";
import type { stepHeaders } from "../../db/schema/ledger";
import type { StoredPart } from "../../stock/records/bundle";
import { ORDER_EVENT_TYPES, type OrderEvent, type ShopEvent, type StockEvent } from "../../stock/records/events";
import type { LedgerKind } from "../../stock/records/ledger";
import { formatExpiry, lineIdOf } from "../../stock/records/order";

/** A row gives up to three events. A cursor is the row's `seq` times three, plus the event's slot. */
export const SLOTS = 3;
const SLOT = { step: 0, change: 1, alert: 2 };

export const ORDER_TYPES: Partial<Record<LedgerKind, OrderEvent["type"]>> = ORDER_EVENT_TYPES;

export interface NamedRow {
  entry: LedgerRow;
  sku: string;
  /** The SKU's, as it is now. */
  parts: StoredPart[] | null;
}

export interface BundleFacts {
  made(parts: StoredPart[]): number;
  codeOf(bundleKey: string): string;
  /** By the part's key. */
  ofPart: Map<string, StockEvent["bundles"]>;
}

export type StepHeaderRow = typeof stepHeaders.$inferSelect;

type Base = Pick<ShopEvent, "at" | "actor" | "reference">;

function baseOf({ atMs, actor, reference }: LedgerRow | StepHeaderRow): Base {
  return { at: new Date(atMs).toISOString(), actor, reference };
}

function cursorOf({ seq }: { seq: number }, slot: number): string {
  return String(seq * SLOTS + slot);
}

/** A SKU that leaves from two locations has two rows, and a bundle has its parts'. */
function addLine(
  lines: Map<string, OrderEvent["lines"][number]>,
  { entry, sku }: NamedRow,
  bundles: BundleFacts,
): void {
  const bundle = entry.bundleKey === null ? undefined : bundles.codeOf(entry.bundleKey);
  if (bundle && entry.bundles) {
    lines.set(bundle, { sku: bundle, quantity: entry.bundles });
    return;
  }
  const id = lineIdOf({ sku, of: bundle });
  lines.set(id, { sku, quantity: (lines.get(id)?.quantity ?? 0) + entry.quantity, ...(bundle && { bundle }) });
}

/** What only the events of bundles, their parts and pre-ordered SKUs have. */
function extrasOf(
  { entry, parts }: NamedRow,
  bundles: BundleFacts,
): Partial<Pick<StockEvent, "actual" | "available" | "waiting" | "bundles">> {
  const { skuKey, actual, actualChange, availableChange, waiting, earmarked } = entry;
  if (parts && actual === 0 && actualChange === 0) {
    const made = bundles.made(parts);
    return { actual: made, available: made };
  }
  const own = availableChange === 0 ? undefined : bundles.ofPart.get(skuKey);
  return { ...(own && { bundles: own }), ...(waiting !== null && { waiting: waiting - (earmarked ?? 0) }) };
}

export function eventsOfRows(rows: NamedRow[], bundles: BundleFacts): ShopEvent[] {
  const events: ShopEvent[] = [];
  const steps = new Map<number, { event: OrderEvent; lines: Map<string, OrderEvent["lines"][number]> }>();
  for (const row of rows) {
    const { entry, sku } = row;
    const { kind, reason, orderId, actual, available, actualChange, availableChange, alert } = entry;
    const type = ORDER_TYPES[kind];
    if (type && orderId !== null) {
      // An amendment's rows come after its header, which has the event.
      if (entry.seq === entry.stepSeq) {
        const event: OrderEvent = { cursor: cursorOf(entry, SLOT.step), type, ...baseOf(entry), orderId, lines: [] };
        steps.set(entry.seq, { event, lines: new Map() });
        events.push(event);
      }
      const step = steps.get(entry.stepSeq);
      if (step) addLine(step.lines, row, bundles);
      // A fill only says whose the units are.
      const changesWaiting = entry.waitingChange && kind !== "fill" && kind !== "unfill";
      if (actualChange === 0 && availableChange === 0 && !entry.unitsChange && !changesWaiting) continue;
    }
    const numbers = { actual, available, actualChange, availableChange, ...placeOf(entry) };
    const stock = { ...baseOf(entry), sku, kind, reason, orderId, ...numbers, ...extrasOf(row, bundles) };
    events.push({ cursor: cursorOf(entry, SLOT.change), type: "stock.changed", ...stock });
    if (alert) events.push({ cursor: cursorOf(entry, SLOT.alert), type: `stock.${alert}`, ...stock });
  }
  for (const { event, lines } of steps.values()) event.lines = [...lines.values()];
  return events;
}

export function eventsOfStepHeader(row: StepHeaderRow, codeOf: (key: string) => string): ShopEvent[] {
  const { type, subjectId, facts } = row;
  const lines = facts.lines.map(([key, quantity]) => ({ sku: codeOf(key), quantity }));
  const cursor = cursorOf(row, SLOT.step);
  if (type === "order.amended") {
    return [
      { cursor, type, ...baseOf(row), orderId: subjectId, lines, expiresAt: formatExpiry(facts.expiresAtMs ?? 0) },
    ];
  }
  if (type === "sale.changed") return [{ cursor, type, ...baseOf(row), saleId: subjectId }];
  if (type === "sku.changed") {
    const { key = "", parts, preorder = null } = facts.sku ?? {};
    return [{ cursor, type, ...baseOf(row), sku: codeOf(key), parts: parts ? lines.slice(0, -1) : null, preorder }];
  }
  if (type === "stock.undone") return [{ cursor, type, ...baseOf(row), undone: facts.mended ?? null }];
  const about = { ...baseOf(row), deliveryId: subjectId };
  const event = { cursor, type, ...about, lines, ...(facts.mended !== undefined && { receiptId: facts.mended }) };
  return facts.closes
    ? [event, { cursor: cursorOf(row, SLOT.change), type: "delivery.closed", ...about, lines: [] }]
    : [event];
}
