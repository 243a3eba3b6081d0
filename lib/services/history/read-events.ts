import { and, between, eq, gte, lte, max } from "drizzle-orm";
import type { Database } from "../../db/database";
import { skus } from "../../db/schema/catalogue";
import { headlines, ledger, skippedSeqs } from "../../db/schema/ledger";
import { checkpoints } from "../../db/schema/shards";
import { nameSkus, skuOf } from "../../db/skus";
import type { Caller, ShopRef } from "../../engine/types";
import type { ShopEvent } from "../../stock/events";
import { MAX_LINES } from "../../stock/limits";
import { invalidRequest, type Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { WRONG_CURSOR } from "../page";
import { eventsOfHeadline, eventsOfRows, type NamedRow, ORDER_TYPES, SLOTS } from "./events-of";

/** Cuts short a page of very large orders. Many times a step's rows, so that such a page is never empty. */
const MAX_ROWS_PER_PAGE = 20 * MAX_LINES;
/** A headline may list a thousand lines. */
const MAX_HEADLINES_AT_ONCE = 100;

type EventPage = { items: ShopEvent[]; nextCursor: string };

/** The events of a stretch of the history. `firstSeq` is its first row's, and `lastSeq` where it ends. */
interface Stretch {
  events: ShopEvent[];
  rows: number;
  firstSeq: number;
  lastSeq: number;
}

/** Within a shop `seq` follows commit order, so no event can ever appear behind a cursor that was given out. */
export function readEvents(
  context: Context,
  { shop }: Pick<Caller, "shop">,
  { after = "0", limit }: { after?: string; limit: number },
): Promise<Result<EventPage>> {
  const { db } = context;
  return orUnavailable<EventPage>(context, async () => {
    // The ledger and the headlines are read apart, so both stop at what was committed before either.
    const [checkpoint] = await db
      .select({ seq: checkpoints.lastSeq })
      .from(checkpoints)
      .where(eq(checkpoints.shard, shop.shard));
    const endSeq = checkpoint?.seq ?? 0;
    if (after === "now") return { ok: true, items: [], nextCursor: await endCursor(db, shop.id, endSeq) };

    const cursor = Number(after);
    const events: ShopEvent[] = [];
    let [nextSeq, rowsRead] = [Math.floor(cursor / SLOTS), 0];
    do {
      const stretch = await readStretch(db, shop.id, nextSeq, endSeq, limit + 1);
      // Reading on from another shop's cursor would skip events without a word.
      if (rowsRead === 0 && cursor > 0 && stretch.firstSeq !== nextSeq) {
        const undone = await wasUndone(context, shop, nextSeq);
        if (undone !== true) return undone || invalidRequest([{ path: ["after"], message: WRONG_CURSOR }]);
      }
      events.push(...stretch.events.filter((event) => Number(event.cursor) > cursor));
      rowsRead += stretch.rows;
      nextSeq = stretch.lastSeq + 1;
    } while (nextSeq <= endSeq && events.length < limit && rowsRead < MAX_ROWS_PER_PAGE);
    const items = events.slice(0, limit);
    return { ok: true, items, nextCursor: items.at(-1)?.cursor ?? after };
  });
}

/** Whether a history that a restore undid may have given this number out. Its reader goes on with the new one. */
async function wasUndone({ db, engine }: Context, shop: ShopRef, seq: number): Promise<boolean | Result<never>> {
  // The first rebuild after a restore is what marks those numbers.
  const caughtUp = await engine.catchUp(shop);
  if (!caughtUp.ok) return caughtUp;
  const { shard, firstSeq, lastSeq } = skippedSeqs;
  const found = await db
    .select()
    .from(skippedSeqs)
    .where(and(eq(shard, shop.shard), lte(firstSeq, seq), gte(lastSeq, seq)))
    .limit(1);
  return found.length > 0;
}

async function endCursor(db: Database, shopId: number, endSeq: number): Promise<string> {
  const lasts = await Promise.all(
    [ledger, headlines].map((table) =>
      db
        .select({ seq: max(table.seq) })
        .from(table)
        .where(and(eq(table.shopId, shopId), lte(table.seq, endSeq))),
    ),
  );
  const lastSeq = Math.max(...lasts.map(([row]) => row?.seq ?? 0));
  return lastSeq ? String((lastSeq + 1) * SLOTS - 1) : "0";
}

async function readStretch(
  db: Database,
  shopId: number,
  fromSeq: number,
  endSeq: number,
  count: number,
): Promise<Stretch> {
  const rows = await readSteps(db, shopId, fromSeq, endSeq, count);
  const rowsEnd = rows.length < count ? endSeq : (rows.at(-1) as NamedRow).entry.seq;
  const heads = await db
    .select()
    .from(headlines, { forceIndex: "PRIMARY" })
    .where(and(eq(headlines.shopId, shopId), between(headlines.seq, fromSeq, rowsEnd)))
    .orderBy(headlines.seq)
    .limit(MAX_HEADLINES_AT_ONCE);
  const lastSeq = heads[MAX_HEADLINES_AT_ONCE - 1]?.seq ?? rowsEnd;
  const keys = new Set(heads.flatMap(({ facts }) => facts.lines.map(([key]) => key)));
  const named = keys.size > 0 ? await nameSkus(db, shopId, [...keys]) : undefined;
  const events = [
    ...eventsOfRows(rows.filter(({ entry }) => entry.seq <= lastSeq)),
    ...heads.flatMap((row) => eventsOfHeadline(row, (key) => named?.get(key)?.code ?? key)),
  ];
  if (heads.length > 0) events.sort((a, b) => Number(a.cursor) - Number(b.cursor));
  const firstSeq = Math.min(rows[0]?.entry.seq ?? Number.POSITIVE_INFINITY, heads[0]?.seq ?? Number.POSITIVE_INFINITY);
  return { events, rows: rows.length + heads.length, firstSeq, lastSeq };
}

/** `count` rows, and then the rest of the last order's step, since its event lists every line. */
async function readSteps(
  db: Database,
  shopId: number,
  fromSeq: number,
  endSeq: number,
  count: number,
): Promise<NamedRow[]> {
  let rows = await readRows(db, shopId, fromSeq, endSeq, count);
  const last = rows[count - 1]?.entry;
  if (!last || !ORDER_TYPES[last.kind]) return rows;
  for (let [afterSeq, span] = [last.seq, 8]; ; [afterSeq, span] = [afterSeq + span, span * 8]) {
    const rest = (await readRows(db, shopId, afterSeq + 1, afterSeq + span, span)).filter(
      ({ entry }) => entry.stepSeq === last.stepSeq,
    );
    rows = rows.concat(rest);
    if (rest.length < span) return rows;
  }
}

function readRows(db: Database, shopId: number, fromSeq: number, toSeq: number, count: number): Promise<NamedRow[]> {
  // A left join, so that MySQL walks the ledger in order and never starts from the SKUs.
  return db
    .select({ entry: ledger, sku: skus.code })
    .from(ledger, { forceIndex: "PRIMARY" })
    .leftJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), between(ledger.seq, fromSeq, toSeq)))
    .orderBy(ledger.seq)
    .limit(count) as Promise<NamedRow[]>;
}
