import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findSalesFitting } from "../../db/queries/sales";
import { products, skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import { RESTART_WITHIN_MS } from "../../stock/limits";
import { countsForBuyer, describeSale } from "../../stock/records/sale";
import type { Result } from "../../stock/results";
import { type SaleList, SalesQuery, type SaleView, salePhase } from "../../stock/views/sales";
import { productOfSku } from "../inventory/filter";
import { type Page, SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { findHeldParts, heldPartOf, SALE_STOCK, saleStockOf } from "./sale-stock";

export const listSales = defineRead(
  { input: SalesQuery, role: "viewer", mayBeLarge: true },
  async (context, { shop }, { cursor }): Promise<Result<SaleList>> => {
    return { ok: true, ...(await readSaleViews(context.dbOf(shop), shop.id, { skip: cursor })) };
  },
);

/** Running and coming sales by their start, then past ones from the latest back. */
export async function readSaleViews(
  db: Database,
  shopId: number,
  { where, skip = 0 }: { where?: SQL; skip?: number },
): Promise<Page<SaleView>> {
  const nowMs = Date.now();
  const over = sql`${sales.endsAtMs} <= ${nowMs}`;
  const listed = await db
    .select({ id: sales.id })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), where))
    .orderBy(over, sql`IF(${over}, 0, ${sales.startsAtMs})`, desc(sales.endsAtMs), sales.id)
    .limit(SCREEN_ROWS + 1)
    .offset(skip);
  const found = await findSalesFitting(
    db,
    shopId,
    listed.slice(0, SCREEN_ROWS).map(({ id }) => id),
  );
  const keys = new Set(found.flatMap(({ record }) => record.items.map(({ sku }) => sku)));
  const { key, code, name, archived, productId } = skus;
  const stock = await db
    .select({ key, code, name, archived, productId, productName: products.name, parts: skus.parts, ...SALE_STOCK })
    .from(skus)
    .innerJoin(products, productOfSku)
    .where(and(eq(skus.shopId, shopId), keys.size > 0 ? inList(key, [...keys]) : sql`FALSE`));
  const byKey = new Map(stock.map((sku) => [sku.key, sku]));
  const heldBy = await findHeldParts(db, shopId, stock);
  const views = found.map(({ id, record, refused }) => {
    const sale = describeSale(id, record, (key) => byKey.get(key)?.code ?? key);
    const own = record.items.map(({ sku }) => byKey.get(sku));
    const items = sale.items.map((item, index) => {
      const { productName = "", name = "", archived = true } = own[index] ?? {};
      const heldPart = heldPartOf(own[index]?.parts, heldBy, id);
      return {
        ...item,
        productName,
        name,
        archived,
        ...saleStockOf(own[index] ?? { available: 0 }),
        ...(heldPart && { heldPart }),
      };
    });
    const isOneProduct = own.every((sku) => sku?.productId === own[0]?.productId);
    return {
      ...sale,
      items,
      productName: (isOneProduct && own[0]?.productName) || "",
      phase: salePhase(sale, items, nowMs),
      mayRestart: record.endsAtMs <= nowMs && nowMs - record.endsAtMs < RESTART_WITHIN_MS,
      countsBuyers: countsForBuyer(record, Number.POSITIVE_INFINITY),
      refused,
      available: items.reduce((units, item) => units + item.available, 0),
    };
  });
  return { items: views, nextCursor: found.length < listed.length ? String(skip + found.length) : null };
}

export async function findSaleView(db: Database, shopId: number, saleId: string): Promise<SaleView | undefined> {
  return (await readSaleViews(db, shopId, { where: eq(sales.id, saleId) })).items[0];
}
