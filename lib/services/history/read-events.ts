import { and, between, eq, gte, type SQL } from "drizzle-orm";
import type { Database } from "../../db/database";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { skuOf } from "../../db/skus";
import type { Caller } from "../../engine/types";
import { ORDER_EVENT_TYPES, type OrderEvent, type ShopEvent } from "../../stock/events";
import type { LedgerKind } from "../../stock/ledger";
import { MAX_LINES } from "../../stock/limits";
import { invalidRequest, type Result } from "../../stock/results";
import type { Context } from "../context";
import { readLastSeq } from "../inventory/stored-skus";
import { orUnavailable } from "../or-unavailable";
import { WRONG_CURSOR } from "../page";

// A ledger row gives up to three events. A cursor is the row's `seq` times three, plus the event's slot.
const SLOTS = 3;
const SLOT = { order: 0, change: 1, alert: 2 };
/** Cuts short a page of very large orders. Many times a step's rows, so that such a page is never empty. */
const MAX_ROWS_PER_PAGE = 20 * MAX_LINES;
const ORDER_TYPES: Partial<Record<LedgerKind, OrderEvent["type"]>> = ORDER_EVENT_TYPES;

type Row = { entry: typeof ledger.$inferSelect; sku: string };
type EventPage = { items: ShopEvent[]; nextCursor: string };

/** Within a shop `seq` follows commit order, so no event can ever appear behind a cursor that was given out. */
export function readEvents(
  context: Context,
  { shop }: Pick<Caller, "shop">,
  { after = "0", limit }: { after?: string; limit: number },
): Promise<Result<EventPage>> {
  const { db } = context;
  return orUnavailable<EventPage>(context, async () => {
    if (after === "now") return { ok: true, items: [], nextCursor: await endCursor(db, shop.id) };
    const cursor = Number(after);
    const firstSeq = Math.floor(cursor / SLOTS);
    const events: ShopEvent[] = [];
    let nextSeq = firstSeq;
    let rowsRead = 0;
    while (events.length < limit && rowsRead < MAX_ROWS_PER_PAGE) {
      const rows = await readSteps(db, shop.id, nextSeq, limit + 1);
      // Reading on from another shop's cursor would skip events without a word.
      if (rowsRead === 0 && cursor > 0 && rows[0]?.entry.seq !== firstSeq) {
        return invalidRequest([{ path: ["after"], message: WRONG_CURSOR }]);
      }
      events.push(...eventsOf(rows).filter((event) => Number(event.cursor) > cursor));
      if (rows.length <= limit) break;
      rowsRead += rows.length;
      nextSeq = (rows.at(-1) as Row).entry.seq + 1;
    }
    const items = events.slice(0, limit);
    return { ok: true, items, nextCursor: items.at(-1)?.cursor ?? after };
  });
}

async function endCursor(db: Database, shopId: number): Promise<string> {
  const lastSeq = await readLastSeq(db, shopId);
  return lastSeq ? String(lastSeq * SLOTS + SLOT.alert) : "0";
}

/** `count` rows, and then the rest of the last order's step, since its event lists every line. */
async function readSteps(db: Database, shopId: number, fromSeq: number, count: number): Promise<Row[]> {
  const rows = await readRows(db, shopId, gte(ledger.seq, fromSeq), count);
  const last = rows[count - 1]?.entry;
  if (!last || !ORDER_TYPES[last.kind]) return rows;
  const rest = and(between(ledger.seq, last.seq + 1, last.seq + MAX_LINES), eq(ledger.stepSeq, last.stepSeq));
  return rows.concat(await readRows(db, shopId, rest, MAX_LINES));
}

function readRows(db: Database, shopId: number, condition: SQL | undefined, count: number): Promise<Row[]> {
  // A left join, so that MySQL walks the ledger in order and never starts from the SKUs.
  return db
    .select({ entry: ledger, sku: skus.code })
    .from(ledger, { forceIndex: "PRIMARY" })
    .leftJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), condition))
    .orderBy(ledger.seq)
    .limit(count) as Promise<Row[]>;
}

function eventsOf(rows: Row[]): ShopEvent[] {
  const events: ShopEvent[] = [];
  let lines: OrderEvent["lines"] = [];
  for (const { entry, sku } of rows) {
    const { kind, reason, orderId, actual, available, actualChange, availableChange, alert } = entry;
    const cursor = (slot: number): string => String(entry.seq * SLOTS + slot);
    const cause = { at: new Date(entry.atMs).toISOString(), actor: entry.actor, reference: entry.reference };
    const type = ORDER_TYPES[kind];
    if (type && orderId !== null) {
      if (entry.seq === entry.stepSeq) {
        lines = [];
        events.push({ cursor: cursor(SLOT.order), type, ...cause, orderId, lines });
      }
      lines.push({ sku, quantity: entry.quantity });
      if (actualChange === 0 && availableChange === 0) continue;
    }
    const stock = { ...cause, sku, kind, reason, orderId, actual, available, actualChange, availableChange };
    events.push({ cursor: cursor(SLOT.change), type: "stock.changed", ...stock });
    if (alert) events.push({ cursor: cursor(SLOT.alert), type: `stock.${alert}`, ...stock });
  }
  return events;
}
