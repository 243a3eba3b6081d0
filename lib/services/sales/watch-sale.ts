import { and, count, desc, eq, gte, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { firstSeqSince } from "../../db/queries/ledger/times";
import { countsInSale } from "../../db/queries/orders/conditions";
import { orders } from "../../db/schema/orders";
import type { Sale } from "../../stock/records/sale";
import type { Result } from "../../stock/results";
import { OfSale, type SaleWatch } from "../../stock/views/sales";
import { defineRead } from "../use-case";
import { findSaleView } from "./list-sales";
import { NO_SALE } from "./read-sale";

const PACE_SECONDS = 60;
/** In a rush the minute is cut short, so that watching a sale takes little from running it. */
const MAX_ORDERS_COUNTED = 40_000;

export const watchSale = defineRead(
  { input: OfSale, role: "viewer" },
  async ({ dbOf }, { shop }, { saleId }): Promise<Result<SaleWatch>> => {
    const db = dbOf(shop);
    const sale = await findSaleView(db, shop.id, saleId);
    return sale ? { ok: true, sale, pace: await readPace(db, shop.id, sale) } : NO_SALE;
  },
);

async function readPace(db: Database, shopId: number, sale: Sale): Promise<SaleWatch["pace"]> {
  const thisSecond = Math.floor(Date.now() / 1000);
  const fromMs = (thisSecond - PACE_SECONDS) * 1000;
  if (Date.parse(sale.startsAt) > Date.now() || Date.parse(sale.endsAt) < fromMs) return [];

  // An order's `seq` is that of its first ledger row.
  const recent = db
    .select({
      second: sql<number>`${orders.createdAtMs} DIV 1000`.as("placed_second"),
      inSale: countsInSale(sale.id).as("in_sale"),
    })
    .from(orders, { forceIndex: "PRIMARY" })
    .where(and(eq(orders.shopId, shopId), gte(orders.seq, await firstSeqSince(db, shopId, fromMs))))
    .orderBy(desc(orders.seq))
    .limit(MAX_ORDERS_COUNTED)
    .as("recent");
  const seconds = await db
    .select({ second: recent.second, all: count(), inSale: sql`SUM(${recent.inSale})`.mapWith(Number) })
    .from(recent)
    .groupBy(sql`placed_second`)
    .orderBy(sql`placed_second`);

  const cutShort = seconds.reduce((sum, { all }) => sum + all, 0) === MAX_ORDERS_COUNTED;
  const firstSecond = cutShort && seconds[0] ? seconds[0].second + 1 : thisSecond - PACE_SECONDS;
  const counts = new Map(seconds.map(({ second, inSale }) => [second, inSale]));
  return Array.from({ length: Math.max(thisSecond - firstSecond, 0) }, (_, index) => ({
    atMs: (firstSecond + index) * 1000,
    orders: counts.get(firstSecond + index) ?? 0,
  }));
}
