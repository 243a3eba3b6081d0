// Orders have no index by SKU or sale, as each index slows every order. The ledger's says where to look instead.
import { and, between, eq, gt, gte, inArray, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import { inList } from "../../driver/bulk";
import type { Database } from "../../driver/database";
import { ledger, stepHeaders } from "../../schema/ledger";
import { orders } from "../../schema/orders";
import { sales } from "../../schema/sales";
import { seqRangesOf, withinRanges } from "../ledger/times";
import type { SkuRow } from "../skus";

/** Up to here, fetching rows one by one through an index beats walking all orders in the hope of meeting them. */
export const FEW_ROWS = 5_000;
/** A ledger row's time can be a little later than its step's, so as not to fall below the row before. */
const CLOCK_SLACK_MS = 60_000;

/** Holds for every order that is wanted, and for some others. */
export interface Scope {
  where?: SQL;
  /** It names a few orders by id. */
  isList?: true;
}

const NO_ORDERS: Scope = { where: sql`FALSE`, isList: true };

export type ScopedSku = Pick<SkuRow, "key" | "firstSeq" | "lastSeq">;

export async function scopeOfSkus(db: Database, shopId: number, skus: ScopedSku[]): Promise<Scope> {
  if (skus.length === 0) return NO_ORDERS;
  const keys = skus.map(({ key }) => key);
  const hasBundle = await hasBeenBundle(db, shopId, keys);
  const listed = !hasBundle && (await listIfFew(db, shopId, inList(ledger.skuKey, keys)));
  if (listed) return listed;
  const firstSeq = skus.reduce((seq, sku) => Math.min(seq, sku.firstSeq), Number.POSITIVE_INFINITY);
  const lastSeq = skus.reduce((seq, sku) => Math.max(seq, sku.lastSeq), 0);
  // An order that is older than the SKU has it only through an amendment.
  const amended = await db
    .select({ seq: orders.seq })
    .from(stepHeaders, { forceIndex: "PRIMARY" })
    .leftJoin(orders, and(eq(orders.shopId, shopId), eq(orders.id, stepHeaders.subjectId)), { forceIndex: "by_id" })
    .where(and(eq(stepHeaders.shopId, shopId), gt(stepHeaders.seq, firstSeq)))
    .limit(FEW_ROWS);
  const first = amended.length < FEW_ROWS ? Math.min(firstSeq, ...amended.map(({ seq }) => seq ?? firstSeq)) : 0;
  return { where: hasBundle ? gte(orders.seq, first) : between(orders.seq, first, lastSeq) };
}

/** An order joins a sale by a step on one of its SKUs while it is on, but may have been placed long before. */
export async function scopeOfSale(db: Database, shopId: number, saleId: string): Promise<Scope> {
  const [sale] = await db
    .select({ record: sales.record })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), eq(sales.id, saleId)));
  if (!sale) return NO_ORDERS;
  const { items, startsAtMs, endsAtMs } = sale.record;
  const ranges = await seqRangesOf(db, shopId, startsAtMs - CLOCK_SLACK_MS, endsAtMs + CLOCK_SLACK_MS);
  const keys = items.map(({ sku }) => sku);
  const ofItems = and(inArray(ledger.skuKey, keys), withinRanges(ledger.seq, ranges));
  const listed = (await hasBeenBundle(db, shopId, keys)) ? undefined : await listIfFew(db, shopId, ofItems);
  return listed ?? { where: lte(orders.seq, ranges.at(-1)?.[1] ?? 0) };
}

/** Whether any of them is or was one. Its orders have ledger rows only under its parts, which may have changed since. */
async function hasBeenBundle(db: Database, shopId: number, keys: string[]): Promise<boolean> {
  const found = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: "by_cause" })
    .innerJoin(stepHeaders, and(eq(stepHeaders.shopId, shopId), eq(stepHeaders.seq, ledger.stepSeq)), {
      forceIndex: "PRIMARY",
    })
    .where(
      and(
        eq(ledger.shopId, shopId),
        eq(ledger.kind, "define"),
        inList(ledger.skuKey, keys),
        sql`JSON_EXTRACT(${stepHeaders.facts}, '$.sku.parts[0][0]') IS NOT NULL`,
      ),
    )
    .limit(1);
  return found.length > 0;
}

async function listIfFew(db: Database, shopId: number, ofSkus: SQL | undefined): Promise<Scope | undefined> {
  const rows = and(eq(ledger.shopId, shopId), ofSkus);
  const index = { forceIndex: "by_sku" };
  const beyond = await db.select({ seq: ledger.seq }).from(ledger, index).where(rows).limit(1).offset(FEW_ROWS);
  if (beyond.length > 0) return undefined;
  const named = await db
    .selectDistinct({ id: ledger.orderId })
    .from(ledger, index)
    .where(and(rows, isNotNull(ledger.orderId)));
  const ids = named.map(({ id }) => id ?? "");
  return { where: inArray(orders.id, ids), isList: true };
}
