import { and, eq, gt, inArray, or } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { type OrderRow, skuKeysOf } from "../../db/queries/orders/orders";
import { skus } from "../../db/schema/catalogue";
import { saleBuyers, sales } from "../../db/schema/sales";
import { linesBySku, unshipped } from "../../stock/records/order";
import { buyerKey, type SaleTerms } from "../../stock/records/sale";
import { invalidRequest, type LineProblem, type Refusal } from "../../stock/results";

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
 * lua/includes/sale_rules.lua.
 */
export async function foreseeRefusal(db: Database, row: OrderRow): Promise<Refusal | undefined> {
  const stock = await db
    .select({ key: skus.key, code: skus.code, available: skus.available, archived: skus.archived })
    .from(skus)
    .where(and(eq(skus.shopId, row.shopId), inArray(skus.key, skuKeysOf(row))));
  const own = linesBySku(row.lines);
  const wanted = stock.flatMap(({ key, code, available, archived }) => {
    const line = own.get(key);
    return line && unshipped(line) > 0 ? { key, sku: code, requested: unshipped(line), available, archived } : [];
  });
  const gone = wanted
    .filter(({ archived }) => archived)
    .map(({ sku }): LineProblem => ({ sku, code: "sku_not_found" }));
  if (gone.length > 0) return { ok: false, code: "sku_not_found", lines: gone };

  for (const claim of await claimsOf(db, row, wanted)) {
    const refusal = windowOrQuotaRefusal(claim) ?? (await limitRefusal(db, row, claim));
    if (refusal) return refusal;
  }
  const lines = wanted.flatMap(({ sku, requested, available }): LineProblem[] =>
    requested > available ? [{ sku, code: "insufficient_stock", requested, available }] : [],
  );
  return lines.length > 0 ? { ok: false, code: "insufficient_stock", lines } : undefined;
}

/** A line counts in the sale that the order named if that has its SKU, and otherwise in an exclusive one that has. */
async function claimsOf(db: Database, { shopId, saleId }: OrderRow, wanted: Wanted[]): Promise<Claim[]> {
  const rows = await db
    .select({ sale: sales.id, terms: sales.record })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), or(gt(sales.endsAtMs, Date.now()), eq(sales.id, saleId ?? ""))));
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
