// Archiving and restoring from the dashboard. Each leaves the same state when it is sent again after a lost answer.

import { and, eq, max } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findSku, type SkuRow, skuOf } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { MAX_LINES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { NO_PRODUCT } from "../catalogue/read-product";
import { defineWrite } from "../use-case";
import { OfProduct, SkuChoice } from "./edit-catalogue";

export const archiveSku = defineWrite(
  { input: SkuChoice, role: "staff" },
  async ({ dbOf, engine }, caller, { code }): Promise<Result> => {
    const result = await engine.archiveSkus(caller, [code]);
    // The engine does not tell an archived SKU from an unknown one.
    const already =
      !result.ok && result.code === "sku_not_found" && (await findSku(dbOf(caller.shop), caller.shop.id, code));
    return already ? { ok: true } : result;
  },
);

export const restoreSku = defineWrite(
  { input: SkuChoice, role: "staff" },
  ({ engine }, caller, { code }): Promise<Result> => engine.restoreSkus(caller, [code]),
);

export const archiveProduct = defineWrite(
  { input: OfProduct, role: "staff" },
  async ({ dbOf, engine }, caller, { productId }): Promise<Result> => {
    const rows = await skusOfProduct(dbOf(caller.shop), caller.shop.id, productId);
    if (rows.length === 0) return NO_PRODUCT;
    // Those that would be refused go first, before any has moved. Bundles go before their parts.
    const owed = ({ actual, available, waiting }: SkuRow): number => actual - available + waiting;
    const onSale = rows.filter((row) => !row.archived).sort((a, b) => owed(b) - owed(a) || bundlesLast(b, a));
    return inSteps(onSale, (codes) => engine.archiveSkus(caller, codes));
  },
);

/** Brings back the SKUs that were archived last, together. `stillArchived` counts those retired before them. */
export const restoreProduct = defineWrite(
  { input: OfProduct, role: "staff" },
  async ({ dbOf, engine }, caller, { productId }): Promise<Result<{ stillArchived: number }>> => {
    const db = dbOf(caller.shop);
    const rows = await skusOfProduct(db, caller.shop.id, productId);
    if (rows.length === 0) return NO_PRODUCT;
    const keys = await archivedLast(db, caller.shop.id, productId);
    const archived = rows.filter((row) => row.archived);
    const wanted = archived.filter(({ key }) => keys.has(key)).sort(bundlesLast);
    const result = await inSteps(wanted, (codes) => engine.restoreSkus(caller, codes));
    return result.ok ? { ok: true, stillArchived: archived.length - wanted.length } : result;
  },
);

function bundlesLast(a: SkuRow, b: SkuRow): number {
  return Number(a.parts !== null) - Number(b.parts !== null);
}

function skusOfProduct(db: Database, shopId: number, productId: string): Promise<SkuRow[]> {
  return db
    .select()
    .from(skus)
    .where(and(eq(skus.shopId, shopId), eq(skus.productId, productId)));
}

/** SKUs that are back on sale count too, or a second restore would reach the ones retired before them. */
async function archivedLast(db: Database, shopId: number, productId: string): Promise<Set<string>> {
  const rows = await db
    .select({ key: skus.key, step: max(ledger.stepSeq).mapWith(Number) })
    .from(ledger, { forceIndex: "by_cause" })
    .innerJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), eq(ledger.kind, "archive"), eq(skus.productId, productId)))
    .groupBy(skus.key);
  const steps = new Map<number, string[]>();
  for (const { key, step } of rows.sort((a, b) => b.step - a.step)) {
    if (!steps.get(step)?.push(key)) steps.set(step, [key]);
  }
  // A full step is the earlier part of the same archiving.
  const newestFirst = [...steps.values()];
  const end = newestFirst.findIndex((keys, index) => index > 0 && keys.length < MAX_LINES);
  return new Set(newestFirst.slice(0, end < 0 ? undefined : end).flat());
}

/** An import can make a product too large for one step. */
async function inSteps(rows: SkuRow[], step: (codes: string[]) => Promise<Result>): Promise<Result> {
  for (let start = 0; start < rows.length; start += MAX_LINES) {
    const result = await step(rows.slice(start, start + MAX_LINES).map(({ code }) => code));
    if (!result.ok) return result;
  }
  return { ok: true };
}
