// Turns the history's rows into the feed's events.
import { type LedgerRow, placeOf } from "../../db/queries/ledger/ledger";
import type { stepHeaders } from "../../db/schema/ledger";
import { ORDER_EVENT_TYPES, type OrderEvent, type ShopEvent } from "../../stock/records/events";
import type { LedgerKind } from "../../stock/records/ledger";
import { formatExpiry } from "../../stock/records/order";

/** A row gives up to three events. A cursor is the row's `seq` times three, plus the event's slot. */
export const SLOTS = 3;
const SLOT = { step: 0, change: 1, alert: 2 };

export const ORDER_TYPES: Partial<Record<LedgerKind, OrderEvent["type"]>> = ORDER_EVENT_TYPES;

export interface NamedRow {
  entry: LedgerRow;
  sku: string;
}
export type StepHeaderRow = typeof stepHeaders.$inferSelect;

type Base = Pick<ShopEvent, "at" | "actor" | "reference">;

function baseOf({ atMs, actor, reference }: LedgerRow | StepHeaderRow): Base {
  return { at: new Date(atMs).toISOString(), actor, reference };
}

function cursorOf({ seq }: { seq: number }, slot: number): string {
  return String(seq * SLOTS + slot);
}

export function eventsOfRows(rows: NamedRow[]): ShopEvent[] {
  const events: ShopEvent[] = [];
  // Of the step whose event is being put together. A SKU that leaves from two locations has two rows.
  let step: { seq: number; event: OrderEvent; bySku: Map<string, OrderEvent["lines"][number]> } | undefined;
  for (const { entry, sku } of rows) {
    const { kind, reason, orderId, actual, available, actualChange, availableChange, alert } = entry;
    const type = ORDER_TYPES[kind];
    if (type && orderId !== null) {
      // An amendment's rows come after its header, which has the event.
      if (entry.seq === entry.stepSeq) {
        const event: OrderEvent = { cursor: cursorOf(entry, SLOT.step), type, ...baseOf(entry), orderId, lines: [] };
        step = { seq: entry.seq, event, bySku: new Map() };
        events.push(event);
      }
      if (step?.seq === entry.stepSeq) {
        const line = step.bySku.get(sku) ?? { sku, quantity: 0 };
        if (line.quantity === 0) step.event.lines.push(line);
        step.bySku.set(sku, line);
        line.quantity += entry.quantity;
      }
      if (actualChange === 0 && availableChange === 0 && !entry.unitsChange) continue;
    }
    const numbers = { actual, available, actualChange, availableChange, ...placeOf(entry) };
    const stock = { ...baseOf(entry), sku, kind, reason, orderId, ...numbers };
    events.push({ cursor: cursorOf(entry, SLOT.change), type: "stock.changed", ...stock });
    if (alert) events.push({ cursor: cursorOf(entry, SLOT.alert), type: `stock.${alert}`, ...stock });
  }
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
    return [{ cursor, type, ...baseOf(row), sku: codeOf(key), parts: parts ? lines : null, preorder }];
  }
  if (type === "stock.undone") return [{ cursor, type, ...baseOf(row), undone: facts.mended ?? null }];
  const about = { ...baseOf(row), deliveryId: subjectId };
  const event = { cursor, type, ...about, lines, ...(facts.mended !== undefined && { receiptId: facts.mended }) };
  return facts.closes
    ? [event, { cursor: cursorOf(row, SLOT.change), type: "delivery.closed", ...about, lines: [] }]
    : [event];
}
