import { and, eq, gt, inArray, or } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { type OrderRow, skuKeysOf } from "../../db/queries/orders/orders";
import { skus } from "../../db/schema/catalogue";
import { saleBuyers, sales } from "../../db/schema/sales";
import { linesById, unshipped } from "../../stock/records/order";
import { preorderable } from "../../stock/records/preorder";
import { buyerKey, type SaleTerms } from "../../stock/records/sale";
import { invalidRequest, type LineProblem, type Refusal } from "../../stock/results";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";

interface Wanted {
  key: string;
  sku: string;
  requested: number;
}

/** The lines that would count in one sale. */
interface Claim {
  sale: string;
  terms: SaleTerms;
  lines: Wanted[];
}

/**
 * What paying an expired order would be told now, so that its page promises nothing else. The engine still decides, in
 * lua/includes/sale_rules.lua and shortage.lua.
 */
export async function foreseeRefusal(db: Database, row: OrderRow): Promise<Refusal | undefined> {
  const { key, code, available, archived, preorder, waiting, earmarked, incoming, inTransit } = skus;
  const rows = await db
    .select({ key, code, available, archived, preorder, waiting, earmarked, incoming, inTransit })
    .from(skus)
    .where(and(eq(skus.shopId, row.shopId), inArray(skus.key, skuKeysOf(row))));
  const stock = new Map(rows.map((sku) => [sku.key, sku]));
  const wanted = [...linesById(row.lines).values()].flatMap((line) => {
    const [sku, requested] = [stock.get(line.sku), unshipped(line)];
    return sku && requested > 0 ? { ...line, key: sku.key, sku: sku.code, requested, stock: sku } : [];
  });
  const bySku = [...groupBy(wanted, (line) => line.key).values()];
  const gone = bySku.flatMap(([line]): LineProblem | [] =>
    line?.stock.archived ? { sku: line.sku, code: "sku_not_found" } : [],
  );
  if (gone.length > 0) return { ok: false, code: "sku_not_found", lines: gone };

  const current = await findSales(db, row);
  const claims = claimsOf(
    current,
    row,
    wanted.filter((line) => !line.of),
  );
  const saleOf = new Map(claims.flatMap(({ sale, lines }) => lines.map((line) => [line.key, sale])));
  const onlyIn = new Map(
    current.flatMap(({ sale, terms }) =>
      terms.exclusive && terms.endsAtMs > Date.now() ? terms.items.map(({ sku }) => [sku, sale] as const) : [],
    ),
  );
  const barred = wanted.flatMap(({ key, sku, of }): LineProblem | [] => {
    const sale = onlyIn.get(key);
    return of && sale && sale !== saleOf.get(of) ? { sku, code: "sku_in_sale", sale, bundle: stock.get(of)?.code } : [];
  });
  if (barred.length > 0) return { ok: false, code: "sku_in_sale", lines: barred };

  for (const claim of claims) {
    const refusal = windowOrQuotaRefusal(claim) ?? (await limitRefusal(db, row, claim));
    if (refusal) return refusal;
  }
  const lines = bySku.flatMap((all): LineProblem | [] => {
    const own = all.filter(({ isBundle }) => !isBundle);
    if (!own[0]) return [];
    const [{ sku, stock }, requested] = [own[0], sumOf(own, (line) => line.requested)];
    const patient = own.find((line) => line.waiting !== undefined);
    const room = patient && Math.min(preorderable(stock), patient.requested);
    if (requested <= stock.available + (room ?? 0)) return [];
    return { sku, code: "insufficient_stock", requested, available: stock.available, preorderable: room };
  });
  return lines.length > 0 ? { ok: false, code: "insufficient_stock", lines } : undefined;
}

/** Those that have not ended, and the one that the order named. */
function findSales(db: Database, { shopId, saleId }: OrderRow): Promise<Omit<Claim, "lines">[]> {
  return db
    .select({ sale: sales.id, terms: sales.record })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), or(gt(sales.endsAtMs, Date.now()), eq(sales.id, saleId ?? ""))));
}

/** A line counts in the sale that the order named if that has its SKU, and otherwise in an exclusive one that has. */
function claimsOf(rows: Omit<Claim, "lines">[], { saleId }: OrderRow, wanted: Wanted[]): Claim[] {
  const named = rows.filter(({ sale }) => sale === saleId);
  const exclusive = rows.filter(({ sale, terms }) => sale !== saleId && terms.exclusive);
  const unclaimed = new Map(wanted.map((line) => [line.key, line]));
  return [...named, ...exclusive].flatMap(({ sale, terms }) => {
    const lines = terms.items.flatMap(({ sku }) => unclaimed.get(sku) ?? []);
    for (const { key } of lines) unclaimed.delete(key);
    return lines.length > 0 || sale === saleId ? { sale, terms, lines } : [];
  });
}

function windowOrQuotaRefusal({ sale, terms, lines }: Claim): Refusal | undefined {
  const { startsAtMs, endsAtMs, items } = terms;
  if (endsAtMs <= Date.now()) return { ok: false, code: "sale_ended", sale, endsAt: new Date(endsAtMs).toISOString() };
  if (terms.pausedEndsAtMs !== undefined) return { ok: false, code: "sale_paused", sale };
  if (Date.now() < startsAtMs) {
    return { ok: false, code: "sale_not_started", sale, startsAt: new Date(startsAtMs).toISOString() };
  }
  const leftOf = new Map(items.map(({ sku, quota, sold }) => [sku, quota - sold]));
  for (const { key, sku, requested } of lines) {
    const left = leftOf.get(key) ?? 0;
    if (requested > left) return { ok: false, code: "sale_sold_out", sale, sku, requested, left };
  }
}

async function limitRefusal(db: Database, { shopId, buyer }: OrderRow, claim: Claim): Promise<Refusal | undefined> {
  const { sale, terms, lines } = claim;
  const limit = terms.perBuyerLimit;
  if (limit === 0) return undefined;
  if (buyer === null) {
    return invalidRequest([{ path: ["buyer"], message: "This sale has a limit per buyer, and the order names none" }]);
  }
  const [used] = await db
    .select({ units: saleBuyers.units })
    .from(saleBuyers)
    .where(and(eq(saleBuyers.shopId, shopId), eq(saleBuyers.saleId, sale), eq(saleBuyers.buyer, buyerKey(buyer))));
  const requested = lines.reduce((sum, line) => sum + line.requested, 0);
  const left = Math.max(limit - (used?.units ?? 0), 0);
  return requested > left ? { ok: false, code: "buyer_limit", sale, requested, limit, left } : undefined;
}
