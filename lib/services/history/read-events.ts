import { and, between, eq, gte, lte, max, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { fitting } from "../../db/driver/fitting";
import { nameSkus, skuOf } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import { ledger, skippedSeqs, stepHeaders } from "../../db/schema/ledger";
import { checkpoints } from "../../db/schema/shards";
import type { ShopRef } from "../../engine/types";
import { MAX_LINES, MAX_PAGE_BYTES, MAX_PAGE_SIZE } from "../../stock/limits";
import type { EventType, ShopEvent } from "../../stock/records/events";
import { invalidRequest, type Result } from "../../stock/results";
import { roughBytes } from "../../util/rough-bytes";
import type { Context } from "../context";
import type { Asker, Paced } from "../heavy/heavy-work";
import { orUnavailable } from "../or-unavailable";
import { WRONG_CURSOR, withinPage } from "../page";
import { readBundleFacts } from "./bundle-facts";
import { eventsOfRows, eventsOfStepHeader, type NamedRow, ORDER_TYPES, SLOTS, type StepHeaderRow } from "./events-of";
import { skipUnwanted } from "./skip-unwanted";

/** Cuts short a page of very large orders, or a filter's search. Many times a step's rows, so that the cursor moves. */
const MAX_ROWS_PER_PAGE = 20 * MAX_LINES;
/** About how many rows are skipped in the time that one is read. */
const SKIPPED_PER_READ = 25;
const MAX_STEP_HEADERS_AT_ONCE = 100;

export interface EventQuery {
  after?: string;
  limit: number;
  types?: EventType[];
}

export interface EventPage {
  items: ShopEvent[];
  /** Past all that a filter has skipped. */
  nextCursor: string;
  /** Where the shard's history ended, if the page got that far. */
  endSeq: number | null;
}

/** The events of a stretch of the history. `firstSeq` is its first row's, and `lastSeq` where it ends. */
interface Stretch {
  events: ShopEvent[];
  rows: number;
  firstSeq: number;
  lastSeq: number;
}

/** What one stretch is to read. */
interface Reach {
  fromSeq: number;
  endSeq: number;
  count: number;
  isWanted(event: Pick<ShopEvent, "type" | "cursor">): boolean;
}

/** Within a shop `seq` follows commit order, so no event can ever appear behind a cursor that was given out. */
export function readEvents(context: Context, caller: Asker, query: EventQuery): Promise<Result<EventPage>> {
  return context.heavy.run(caller, (paced) => readPage(context, paced, query), { lane: "feed" });
}

async function readPage(
  context: Context,
  { shop, pause }: Paced<Asker>,
  { after = "0", limit, types }: EventQuery,
): Promise<Result<EventPage>> {
  const db = context.dbOf(shop);
  // The ledger and the step headers are read apart, so both stop at what was committed before either.
  const end = await orUnavailable(context, () => readEnd(db, shop));
  if (!end.ok) return end;
  const { endSeq } = end;
  if (after === "now") {
    return orUnavailable(context, async () => ({
      ...end,
      items: [],
      nextCursor: await endCursor(db, shop.id, endSeq),
    }));
  }

  const cursor = Number(after);
  const isWanted: Reach["isWanted"] = (event) =>
    Number(event.cursor) > cursor && (!types || types.includes(event.type));
  const events: ShopEvent[] = [];
  let [nextSeq, rowsRead, bytes, lastSeen] = [Math.floor(cursor / SLOTS), 0, 0, after];
  let isBarren = false;
  for (let count = limit + 1; ; count = types ? Math.min(4 * count, MAX_PAGE_SIZE) : count) {
    const stretch = await orUnavailable<Stretch>(context, async () => {
      const fromSeq = types && isBarren ? await skipUnwanted(db, shop.id, types, nextSeq, endSeq) : nextSeq;
      const read = await readStretch(db, shop.id, { fromSeq, endSeq, count, isWanted });
      // Reading on from another shop's cursor would skip events without a word.
      if (rowsRead === 0 && cursor > 0 && read.firstSeq !== nextSeq) {
        const undone = await wasUndone(context, shop, nextSeq);
        if (undone !== true) return undone || invalidRequest([{ path: ["after"], message: WRONG_CURSOR }]);
      }
      return { ok: true, ...read, rows: read.rows + (fromSeq - nextSeq) / SKIPPED_PER_READ };
    });
    if (!stretch.ok) return stretch;
    const fresh = stretch.events.filter((event) => Number(event.cursor) > cursor);
    const wanted = fresh.filter(isWanted);
    events.push(...wanted);
    bytes += roughBytes(wanted);
    lastSeen = fresh.at(-1)?.cursor ?? lastSeen;
    rowsRead += stretch.rows;
    nextSeq = stretch.lastSeq + 1;
    isBarren = wanted.length === 0;
    if (nextSeq > endSeq || events.length >= limit || bytes >= MAX_PAGE_BYTES || rowsRead >= MAX_ROWS_PER_PAGE) break;
    await pause();
  }
  return {
    ok: true,
    ...startOf({ items: events, nextCursor: lastSeen, endSeq: nextSeq > endSeq ? endSeq : null }, limit),
  };
}

/** As much of the page as one of `limit` events holds. */
export function startOf(page: EventPage, limit: number): EventPage {
  const items = withinPage(page.items.slice(0, limit));
  return items.length < page.items.length
    ? { items, nextCursor: (items.at(-1) as ShopEvent).cursor, endSeq: null }
    : page;
}

async function readEnd(db: Database, shop: ShopRef): Promise<Result<{ endSeq: number }>> {
  const [checkpoint] = await db
    .select({ seq: checkpoints.lastSeq })
    .from(checkpoints)
    .where(eq(checkpoints.shard, shop.shard));
  return { ok: true, endSeq: checkpoint?.seq ?? 0 };
}

/** Whether a history that a restore undid may have given this number out. Its reader goes on with the new one. */
async function wasUndone({ dbOf, engine }: Context, shop: ShopRef, seq: number): Promise<boolean | Result<never>> {
  // The first rebuild after a restore is what marks those numbers.
  const caughtUp = await engine.catchUp(shop);
  if (!caughtUp.ok) return caughtUp;
  const { shard, firstSeq, lastSeq } = skippedSeqs;
  const found = await dbOf(shop)
    .select()
    .from(skippedSeqs)
    .where(and(eq(shard, shop.shard), lte(firstSeq, seq), gte(lastSeq, seq)))
    .limit(1);
  return found.length > 0;
}

async function endCursor(db: Database, shopId: number, endSeq: number): Promise<string> {
  const lasts = await Promise.all(
    [ledger, stepHeaders].map((table) =>
      db
        .select({ seq: max(table.seq) })
        .from(table)
        .where(and(eq(table.shopId, shopId), lte(table.seq, endSeq))),
    ),
  );
  const lastSeq = Math.max(...lasts.map(([row]) => row?.seq ?? 0));
  return lastSeq ? String((lastSeq + 1) * SLOTS - 1) : "0";
}

async function readStretch(db: Database, shopId: number, reach: Reach): Promise<Stretch> {
  const rows = await readSteps(db, shopId, reach);
  const rowsEnd = rows.length < reach.count ? reach.endSeq : (rows.at(-1) as NamedRow).entry.seq;
  const { heads, isCut } = await readStepHeaders(db, shopId, reach.fromSeq, rowsEnd);
  const lastSeq = isCut ? (heads.at(-1) as StepHeaderRow).seq : rowsEnd;
  const keys = new Set(heads.flatMap(({ facts }) => facts.lines.map(([key]) => key)));
  const named = keys.size > 0 ? await nameSkus(db, shopId, [...keys]) : undefined;
  const own = rows.filter(({ entry }) => entry.seq <= lastSeq);
  const events = [
    ...eventsOfRows(own, await readBundleFacts(db, shopId, own)),
    ...heads.flatMap((row) => eventsOfStepHeader(row, (key) => named?.get(key)?.code ?? key)),
  ];
  if (heads.length > 0) events.sort((a, b) => Number(a.cursor) - Number(b.cursor));
  const firstSeq = Math.min(rows[0]?.entry.seq ?? Number.POSITIVE_INFINITY, heads[0]?.seq ?? Number.POSITIVE_INFINITY);
  return { events, rows: rows.length + heads.length, firstSeq, lastSeq };
}

/**
 * `count` rows. Where the last order's step goes on past them, and its event is wanted, also the rest of that step, since
 * the event lists every line.
 */
async function readSteps(
  db: Database,
  shopId: number,
  { fromSeq, endSeq, count, isWanted }: Reach,
): Promise<NamedRow[]> {
  let rows = await readRows(db, shopId, fromSeq, endSeq, count);
  const last = rows[count - 1]?.entry;
  const head = last && rows.findLast(({ entry }) => entry.seq === last.stepSeq)?.entry;
  const type = head && ORDER_TYPES[head.kind];
  if (!last || !type || !isWanted({ type, cursor: `${last.stepSeq * SLOTS}` })) return rows;
  for (let [afterSeq, span] = [last.seq, 8]; ; [afterSeq, span] = [afterSeq + span, Math.min(span * 8, MAX_LINES)]) {
    const rest = (await readRows(db, shopId, afterSeq + 1, afterSeq + span, span)).filter(
      ({ entry }) => entry.stepSeq === last.stepSeq,
    );
    rows = rows.concat(rest);
    if (rest.length < span) return rows;
  }
}

/** Those of the stretch, unless they are too many or too long. `isCut` where there may be more. */
async function readStepHeaders(
  db: Database,
  shopId: number,
  fromSeq: number,
  toSeq: number,
): Promise<{ heads: StepHeaderRow[]; isCut: boolean }> {
  const inShop = eq(stepHeaders.shopId, shopId);
  const found = await db
    .select({ seq: stepHeaders.seq })
    .from(stepHeaders, { forceIndex: "PRIMARY" })
    .where(and(inShop, between(stepHeaders.seq, fromSeq, toSeq)))
    .orderBy(stepHeaders.seq)
    .limit(MAX_STEP_HEADERS_AT_ONCE);
  const measure = { table: stepHeaders, inShop, id: stepHeaders.seq, bytes: sql`LENGTH(${stepHeaders.facts})` };
  const last = (
    await fitting(
      db,
      measure,
      found.map(({ seq }) => seq),
      MAX_PAGE_BYTES / 2,
    )
  ).at(-1);
  if (last === undefined) return { heads: [], isCut: false };
  const heads = await db
    .select()
    .from(stepHeaders, { forceIndex: "PRIMARY" })
    .where(and(inShop, between(stepHeaders.seq, fromSeq, last)))
    .orderBy(stepHeaders.seq);
  return { heads, isCut: heads.length < found.length || found.length === MAX_STEP_HEADERS_AT_ONCE };
}

function readRows(db: Database, shopId: number, fromSeq: number, toSeq: number, count: number): Promise<NamedRow[]> {
  // A left join, so that MySQL walks the ledger in order and never starts from the SKUs.
  return db
    .select({ entry: ledger, sku: skus.code, parts: skus.parts })
    .from(ledger, { forceIndex: "PRIMARY" })
    .leftJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), between(ledger.seq, fromSeq, toSeq)))
    .orderBy(ledger.seq)
    .limit(count) as Promise<NamedRow[]>;
}
