import { and, asc, count, desc, eq, gt, gte, inArray, lt, lte, max, min, ne, not, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import type { OrderStatus } from "../../../stock/records/order";
import { isOpen, type OpenCounts, type OrdersQuery, type StatusFilter } from "../../../stock/views/orders";
import type { Database } from "../../driver/database";
import { skus } from "../../schema/catalogue";
import { orderChannels, orders } from "../../schema/orders";
import { seqRangesOf, withinRanges } from "../ledger/times";
import { findSku, type SkuRow } from "../skus";
import { mayBeOfChannel } from "./channels";
import { countsInSale, hasAnyLine, hasLine, MAX_KEYS_SEARCHED, mentionsAll, owes, WAITS } from "./conditions";
import { findOrdersFitting, type OrderRow } from "./orders";
import { FEW_ROWS, type Scope, type ScopedSku, scopeOfSale, scopeOfSkus } from "./scope";
import { endOfSearch, isIndexedBySeq } from "./stretch";
import { countWaitingOrders, findWaitingSeqs, inQueues, isIn } from "./waiting";

/** About how many times as long an order takes to parse as to search. */
const PARSING_COST = 4;

type FilteredSku = ScopedSku & Pick<SkuRow, "actual" | "available" | "waiting" | "parts">;

/** A list of a SKU's open orders has those behind its pending. `waitingToo` adds those that only wait for it. */
export type OrderSearch = OrdersQuery & { waitingToo?: boolean };

/** One pass over a shop's orders. */
interface Walk {
  /** The shop, and which of its `seq`s. */
  stretch: SQL | undefined;
  scope: Scope;
  /** What only an order's own row can tell. */
  matching: SQL | undefined;
  /** Only the orders in these, of `waitingLines`. */
  queues?: SQL;
  isOldestFirst: boolean;
  limit: number;
}

/**
 * In the order that they were placed, except that an order whose whole id was searched for leads the first page. A search
 * or filter that no index serves reads about `maxSearched` orders, and where there are more, says which `seq` it has
 * `stoppedAt`. Long orders come fewer than `limit` at a time.
 */
export async function searchOrders(
  db: Database,
  shopId: number,
  query: OrderSearch,
  limit: number,
  maxSearched?: number,
): Promise<{ rows: OrderRow[]; hasMore: boolean; stoppedAt?: number }> {
  const { q, status, sort, cursor } = query;
  const isOldestFirst = sort === "oldest";
  const { among, scope, matching, queues, isParsed } = await planFilter(db, shopId, query);
  const inShop = and(eq(orders.shopId, shopId), among);
  const isListed = and(status && inArray(orders.status, statusesOf(status)), matching, queues && isIn(queues));
  const named =
    q && !cursor
      ? await db
          .select()
          .from(orders, { forceIndex: "by_id" })
          .where(and(inShop, eq(orders.id, q), isListed))
      : [];
  const statuses = status ? statusesOf(status) : [undefined];
  const ahead = and(inShop, pastCursor(orders.seq, cursor, isOldestFirst));
  const atOnce =
    (q || (matching && !scope.isList)) && maxSearched && Math.ceil(maxSearched / (isParsed ? PARSING_COST : 1));
  const searched = q ? ahead : and(ahead, scope.where);
  const stoppedAt = atOnce ? await endOfSearch(db, searched, { statuses, isOldestFirst, count: atOnce }) : undefined;
  const stretch = and(ahead, stoppedAt ? (isOldestFirst ? lte : gte)(orders.seq, stoppedAt) : undefined);
  const walk: Walk = { stretch, scope, matching, queues, isOldestFirst, limit: limit - named.length + 1 };
  const walks = q ? await walksForText(db, shopId, walk, q) : [walk];
  // Each may pass over many orders, so they run side by side, and read no column that they do not need.
  const found = await Promise.all(
    walks.flatMap((each) => (queues ? [undefined] : statuses).map((one) => findSeqs(db, each, one))),
  );
  const seqs = [...new Set(found.flat())].sort((a, b) => (isOldestFirst ? a - b : b - a));
  const others = await findOrdersFitting(db, shopId, seqs.slice(0, limit - named.length));
  return { rows: [...named, ...others], hasMore: others.length < seqs.length, stoppedAt };
}

async function planFilter(
  db: Database,
  shopId: number,
  { status, sku, product, sale, channel, from, to, sort, cursor, waitingToo }: OrderSearch,
): Promise<Pick<Walk, "scope" | "matching" | "queues"> & { among?: SQL; isParsed: boolean }> {
  const [fromMs, toMs] = [from, to].map((at) => (at ? Date.parse(at) : undefined));
  const [ofSku, ofProduct] = await Promise.all([
    sku ? findSku(db, shopId, sku).then((row) => (row ? [row] : [])) : undefined,
    product ? skusOfProduct(db, shopId, product) : undefined,
  ]);
  const narrowest = ofSku ?? ofProduct;
  const isWaiting = status === "waiting";
  const [ranges, scope] = await Promise.all([
    seqRangesOf(db, shopId, fromMs, toMs && toMs + 1),
    isWaiting ? {} : narrowest ? scopeOfSkus(db, shopId, narrowest) : sale ? scopeOfSale(db, shopId, sale) : {},
  ]);
  const wanted = [ofSku, ofProduct].flatMap((rows) =>
    rows ? [rows.flatMap((row) => (isOpen(status) && !mayBeOwed(row) ? [] : row.key))] : [],
  );
  const queues = isWaiting ? inQueues(shopId, wanted.shift()) : undefined;
  // MySQL tests conditions in the order written, so the dearest comes last.
  const matching = and(
    channel ? eq(orders.channel, channel) : undefined,
    sale ? countsInSale(sale) : undefined,
    status === "ready" ? not(WAITS) : undefined,
    ...wanted.map((keys) => (isOpen(status) ? owes(keys, waitingToo) : hasAnyLine(keys))),
  );
  // Even a range that holds every order more than doubles what MySQL takes to sort the holds.
  const inPeriod = (seq: AnyMySqlColumn): SQL | undefined => (from || to ? withinRanges(seq, ranges) : undefined);
  const isOldestFirst = sort === "oldest";
  const within = and(inPeriod(orderChannels.seq), pastCursor(orderChannels.seq, cursor, isOldestFirst));
  const ofChannel = channel ? await mayBeOfChannel(db, shopId, channel, { within, isOldestFirst }) : undefined;
  const isParsed = wanted.some((keys) => keys.length > MAX_KEYS_SEARCHED);
  return { among: and(inPeriod(orders.seq), ofChannel), scope, matching, queues, isParsed };
}

/** A bundle's own numbers do not tell. */
function mayBeOwed({ actual, available, waiting, parts }: FilteredSku): boolean {
  return actual !== available || waiting > 0 || parts !== null;
}

function pastCursor(seq: AnyMySqlColumn, cursor: string | undefined, isOldestFirst: boolean): SQL | undefined {
  return cursor ? (isOldestFirst ? gt : lt)(seq, Number(cursor)) : undefined;
}

async function walksForText(db: Database, shopId: number, walk: Walk, text: string): Promise<Walk[]> {
  const also = (condition: SQL | undefined): Walk => ({
    ...walk,
    matching: and(condition, ne(orders.id, text), walk.matching),
  });
  const sku = await findSku(db, shopId, text);
  const byWords = also(mentionsAll(text));
  return sku ? [byWords, { ...also(hasLine(sku.key)), scope: await scopeOfSkus(db, shopId, [sku]) }] : [byWords];
}

function orderOfWalk({ isOldestFirst }: Walk): SQL {
  return (isOldestFirst ? asc : desc)(orders.seq);
}

async function findSeqs(db: Database, walk: Walk, status: OrderStatus | undefined): Promise<number[]> {
  const { stretch, scope, matching, queues, isOldestFirst, limit } = walk;
  if (queues) return findWaitingSeqs(db, queues, { where: and(stretch, scope.where, matching), isOldestFirst, limit });
  const ofStatus = status && eq(orders.status, status);
  const through = async (index: string, bounds?: SQL): Promise<number[]> => {
    const rows = await db
      .select({ seq: orders.seq })
      .from(orders, { forceIndex: index })
      .where(and(stretch, ofStatus, bounds, scope.where, matching))
      .orderBy(orderOfWalk(walk))
      .limit(limit);
    return rows.map(({ seq }) => seq);
  };
  if (scope.isList) return through("by_id");
  if (!status) return through("PRIMARY");
  if (isIndexedBySeq(status)) return through("by_status", eq(orders.expiresAtMs, 0));

  // The index has these two by the end of their hold. Where they are common, the nearest orders fill the page.
  const inScope = and(stretch, scope.where);
  const [edge] = await db
    .select({ seq: orders.seq })
    .from(orders, { forceIndex: "PRIMARY" })
    .where(inScope)
    .orderBy(orderOfWalk(walk))
    .limit(1)
    .offset(FEW_ROWS);
  const nearest = await through("PRIMARY", edge && (isOldestFirst ? lte : gte)(orders.seq, edge.seq));
  if (!edge || nearest.length === limit) return nearest;
  if (!matching) return through("by_status");
  const [{ orderCount = 0, first = 0, last = 0 } = {}] = await db
    .select({ orderCount: count(), first: min(orders.seq), last: max(orders.seq) })
    .from(orders, { forceIndex: "by_status" })
    .where(and(inScope, ofStatus));
  return orderCount <= FEW_ROWS
    ? through("by_status")
    : through("PRIMARY", sql`${orders.seq} BETWEEN ${first} AND ${last}`);
}

export async function countOpenOrders(db: Database, shopId: number): Promise<OpenCounts> {
  const countOf = async (status: OrderStatus): Promise<number> => {
    const [row] = await db
      .select({ orders: count() })
      .from(orders, { forceIndex: "by_status" })
      .where(and(eq(orders.shopId, shopId), eq(orders.status, status)));
    return row?.orders ?? 0;
  };
  const [held, paid, waiting] = await Promise.all([countOf("held"), countOf("paid"), countWaitingOrders(db, shopId)]);
  if (waiting.all === 0) return { held, paid };
  // The counts are of different instants.
  return { held, paid, waiting: waiting.all, ready: Math.max(paid - (waiting.all - waiting.held), 0) };
}

/** With its archived ones, which have had orders too. */
export function skusOfProduct(db: Database, shopId: number, productId: string): Promise<FilteredSku[]> {
  const { key, firstSeq, lastSeq, actual, available, waiting, parts } = skus;
  return db
    .select({ key, firstSeq, lastSeq, actual, available, waiting, parts })
    .from(skus, { forceIndex: "by_product" })
    .where(and(eq(skus.shopId, shopId), eq(skus.productId, productId)));
}

function statusesOf(status: StatusFilter): OrderStatus[] {
  return status === "open" || status === "waiting" ? ["held", "paid"] : [status === "ready" ? "paid" : status];
}
