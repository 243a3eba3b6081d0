import { and, desc, eq, gt, lt, or } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findSalesFitting, type SaleRow } from "../../db/queries/sales";
import { nameSkus } from "../../db/queries/skus";
import { sales } from "../../db/schema/sales";
import { describeSale, type Sale } from "../../stock/records/sale";
import { invalidRequest, type Refusal, type Result } from "../../stock/results";
import { type Page, pageOf, WRONG_CURSOR } from "../page";
import { defineRead } from "../use-case";

export const NO_SALE: Refusal = { ok: false, code: "not_found", what: "sale" };

export const readSale = defineRead(
  { key: "read" },
  async ({ dbOf }, { shop }, { saleId }: { saleId: string }): Promise<Result<{ sale: Sale }>> => {
    const db = dbOf(shop);
    const [sale] = await describeSales(db, shop.id, await selectSale(db, shop.id, saleId));
    return sale ? { ok: true, sale } : NO_SALE;
  },
);

/** The latest start first. The cursor has its own start, so moving a sale makes a reader miss no other. */
export const readSalePage = defineRead(
  { key: "read", mayBeLarge: true },
  async ({ dbOf }, { shop }, { limit, cursor }: { limit: number; cursor?: string }): Promise<Result<Page<Sale>>> => {
    const db = dbOf(shop);
    const [lastId = "", start] = Buffer.from(cursor ?? "", "base64url")
      .toString()
      .split("\n");
    const [last] = cursor ? await selectSale(db, shop.id, lastId) : [];
    const startMs = Number(start ?? last?.startsAtMs);
    if (cursor && !(last && Number.isSafeInteger(startMs)))
      return invalidRequest([{ path: ["cursor"], message: WRONG_CURSOR }]);
    const after = last && or(lt(sales.startsAtMs, startMs), and(eq(sales.startsAtMs, startMs), gt(sales.id, last.id)));
    const found = await db
      .select({ id: sales.id, startsAtMs: sales.startsAtMs })
      .from(sales)
      .where(and(eq(sales.shopId, shop.id), after))
      .orderBy(desc(sales.startsAtMs), sales.id)
      .limit(limit + 1);
    const rows = await findSalesFitting(
      db,
      shop.id,
      found.slice(0, limit).map(({ id }) => id),
    );
    const { nextCursor } = pageOf(found, rows.length, ({ id, startsAtMs }) =>
      Buffer.from(`${id}\n${startsAtMs}`).toString("base64url"),
    );
    return { ok: true, items: await describeSales(db, shop.id, rows), nextCursor };
  },
);

function selectSale(db: Database, shopId: number, id: string): Promise<SaleRow[]> {
  return db
    .select()
    .from(sales)
    .where(and(eq(sales.shopId, shopId), eq(sales.id, id)));
}

async function describeSales(db: Database, shopId: number, rows: SaleRow[]): Promise<Sale[]> {
  const keys = new Set(rows.flatMap(({ record }) => record.items.map(({ sku }) => sku)));
  const named = await nameSkus(db, shopId, [...keys]);
  return rows.map(({ id, record }) => describeSale(id, record, (key) => named.get(key)?.code ?? key));
}
