import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { listChannels } from "../../db/queries/orders/channels";
import { countOpenOrders, searchOrders, skusOfProduct } from "../../db/queries/orders/search";
import { hasWaitingOrders, sumWaiting } from "../../db/queries/orders/waiting";
import { findSku, type SkuRow } from "../../db/queries/skus";
import { products, skus } from "../../db/schema/catalogue";
import { inStock, type OrderLine } from "../../stock/records/order";
import type { Result } from "../../stock/results";
import {
  isOpen,
  type OrderList,
  OrdersQuery,
  type StatusFilter,
  sortOf,
  unitsInStatus,
} from "../../stock/views/orders";
import { pageBySeq, resumeAt, SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { summarise } from "./summarise";

/** About a tenth of a second. */
export const SEARCHED_AT_ONCE = 25_000;

export const listOrders = defineRead(
  { input: OrdersQuery, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, query): Promise<Result<OrderList>> => {
    const db = dbOf(shop);
    const { q, status, sku, product, sale, channel, from, to, cursor } = query;
    const isNarrowed = Boolean(q || sale || channel || from || to);
    const [{ stoppedAt, ...found }, counts, hasWaiting, channels, ofProduct, named] = await Promise.all([
      searchOrders(db, shop.id, { ...query, sort: sortOf(query) }, SCREEN_ROWS, SEARCHED_AT_ONCE),
      isNarrowed || sku || product ? undefined : countOpenOrders(db, shop.id),
      hasWaitingOrders(db, shop.id),
      listChannels(db, shop.id),
      product ? findProduct(db, shop.id, product) : undefined,
      sku || q ? findSku(db, shop.id, sku || (q ?? "")).then((row) => (row ? [row] : [])) : [],
    ]);
    const asked = sku ? named : ofProduct?.skus;
    // A product's bundles are left out of its totals, unless it has nothing else.
    const isOfBundles = Boolean(asked?.length && asked.every(({ parts }) => parts));
    const keys = asked?.flatMap(({ key, parts }) => (isOfBundles || !parts ? key : []));
    const page = pageBySeq(found);
    const listed = page.items.map((row) => ({ row, at: new Date(row.createdAtMs).toISOString() }));
    const first = (asked ?? named).map(({ key }) => key);
    const counting = { unitsOf: unitsInStatus, countedOf: countedIn(status), first, only: keys };
    const behindNumber = !isNarrowed && !(sku && product) && !isOfBundles;
    const [items, total] = await Promise.all([
      summarise(db, shop.id, listed, counting),
      behindNumber && (cursor || page.nextCursor || stoppedAt) ? sumAllPages(db, shop.id, status, keys) : undefined,
    ]);
    const searched = resumeAt(stoppedAt, { ...page, items }, SCREEN_ROWS);
    return { ok: true, ...searched, total, counts, hasWaiting, channels, productName: ofProduct?.name };
  },
);

/** Units that wait are not pending. */
function countedIn(status?: StatusFilter): ((line: OrderLine) => number) | undefined {
  if (status === "waiting") return ({ waiting = 0 }) => waiting;
  return isOpen(status) ? inStock : undefined;
}

/** Where that is known without reading them. */
async function sumAllPages(
  db: Database,
  shopId: number,
  status?: StatusFilter,
  keys?: string[],
): Promise<number | undefined> {
  if (status === "waiting") return sumWaiting(db, shopId, keys);
  return isOpen(status) && status !== "ready" ? sumPending(db, shopId, status, keys) : undefined;
}

async function findProduct(
  db: Database,
  shopId: number,
  id: string,
): Promise<{ name?: string; skus: Pick<SkuRow, "key" | "parts">[] }> {
  const [[product], own] = await Promise.all([
    db
      .select({ name: products.name })
      .from(products)
      .where(and(eq(products.shopId, shopId), eq(products.id, id))),
    skusOfProduct(db, shopId, id),
  ]);
  return { name: product?.name, skus: own };
}

/** The SKUs keep this sum of their open orders, which spares parsing them all. The audit checks that it is right. */
async function sumPending(db: Database, shopId: number, status?: StatusFilter, keys?: string[]): Promise<number> {
  // Earmarked units are not yet any order's.
  const pending = sql`${skus.actual} - ${skus.available} - ${skus.earmarked}`;
  const units = status === "held" ? skus.held : status === "paid" ? sql`${pending} - ${skus.held}` : pending;
  const [row] = await db
    .select({ units: sql`COALESCE(SUM(${units}), 0)`.mapWith(Number) })
    .from(skus)
    .where(and(eq(skus.shopId, shopId), keys && inArray(skus.key, keys)));
  return row?.units ?? 0;
}
