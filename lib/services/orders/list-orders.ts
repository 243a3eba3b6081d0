import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { listChannels } from "../../db/queries/orders/channels";
import { countOpenOrders, searchOrders, skusOfProduct } from "../../db/queries/orders/search";
import { resolveKey } from "../../db/queries/sku-names";
import { products, skus } from "../../db/schema/catalogue";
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
    const [{ stoppedAt, ...found }, counts, channels, ofProduct, key] = await Promise.all([
      searchOrders(db, shop.id, { ...query, sort: sortOf(query) }, SCREEN_ROWS, SEARCHED_AT_ONCE),
      isNarrowed || sku || product ? undefined : countOpenOrders(db, shop.id),
      listChannels(db, shop.id),
      product ? findProduct(db, shop.id, product) : undefined,
      sku || q ? resolveKey(db, shop.id, sku || (q ?? "")) : "",
    ]);
    const keys = sku ? [key] : ofProduct?.keys;
    const page = pageBySeq(found);
    const listed = page.items.map((row) => ({ row, at: new Date(row.createdAtMs).toISOString() }));
    const counting = { unitsOf: unitsInStatus, first: keys ?? [key], only: Boolean(keys) };
    const behindNumber = isOpen(status) && !isNarrowed && !(sku && product);
    const [items, total] = await Promise.all([
      summarise(db, shop.id, listed, counting),
      behindNumber && (cursor || page.nextCursor || stoppedAt) ? sumPending(db, shop.id, status, keys) : undefined,
    ]);
    const searched = resumeAt(stoppedAt, { ...page, items }, SCREEN_ROWS);
    return { ok: true, ...searched, total, counts, channels, productName: ofProduct?.name };
  },
);

async function findProduct(db: Database, shopId: number, id: string): Promise<{ name?: string; keys: string[] }> {
  const [[product], own] = await Promise.all([
    db
      .select({ name: products.name })
      .from(products)
      .where(and(eq(products.shopId, shopId), eq(products.id, id))),
    skusOfProduct(db, shopId, id),
  ]);
  return { name: product?.name, keys: own.map(({ key }) => key) };
}

/** The SKUs keep this sum of their open orders, which spares parsing them all. The audit checks that it is right. */
async function sumPending(db: Database, shopId: number, status?: StatusFilter, keys?: string[]): Promise<number> {
  const pending = sql`${skus.actual} - ${skus.available}`;
  const units = status === "held" ? skus.held : status === "paid" ? sql`${pending} - ${skus.held}` : pending;
  const [row] = await db
    .select({ units: sql`COALESCE(SUM(${units}), 0)`.mapWith(Number) })
    .from(skus)
    .where(and(eq(skus.shopId, shopId), keys && inArray(skus.key, keys)));
  return row?.units ?? 0;
}
