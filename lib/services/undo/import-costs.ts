// The unit costs that an import set are part of the books, so its undo puts back those that it replaced.
import { and, eq, gt, notExists } from "drizzle-orm";
import { alias } from "drizzle-orm/mysql-core";
import type { Database } from "../../db/driver/database";
import { costChanges, skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { MAX_LINES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { editSkus } from "../catalogue/edit-skus";
import type { Context } from "../context";

/** A cost that a person, a file or a receipt has changed since then stands. Safe to repeat. */
export async function restoreCosts(
  context: Context,
  caller: Caller,
  previewId: string | undefined,
): Promise<Result<{ costs: number }>> {
  let [costs, afterId] = [0, 0];
  while (previewId) {
    await caller.pause?.();
    const found = await findStanding(context.dbOf(caller.shop), caller.shop.id, previewId, afterId);
    if (found.length === 0) break;
    const result = await editSkus(context, caller, { skus: found.map(({ code, unitCost }) => ({ code, unitCost })) });
    if (!result.ok) return result;
    [costs, afterId] = [costs + found.length, found.at(-1)?.id ?? afterId];
  }
  return { ok: true, costs };
}

function findStanding(
  db: Database,
  shopId: number,
  previewId: string,
  afterId: number,
): Promise<{ id: number; code: string; unitCost: string | null }[]> {
  const later = alias(costChanges, "later");
  const isLater = and(eq(later.shopId, shopId), eq(later.skuKey, costChanges.skuKey), gt(later.id, costChanges.id));
  return db
    .select({ id: costChanges.id, code: skus.code, unitCost: costChanges.replacedCost })
    .from(costChanges, { forceIndex: "PRIMARY" })
    .innerJoin(skus, and(eq(skus.shopId, shopId), eq(skus.key, costChanges.skuKey)), { forceIndex: "PRIMARY" })
    .where(
      and(
        eq(costChanges.shopId, shopId),
        gt(costChanges.id, afterId),
        eq(costChanges.previewId, previewId),
        eq(skus.unitCost, costChanges.unitCost),
        notExists(db.select({ id: later.id }).from(later, { forceIndex: "by_sku" }).where(isLater)),
      ),
    )
    .orderBy(costChanges.id)
    .limit(MAX_LINES);
}
