import { and, eq, not } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { resolveKeys } from "../../db/queries/sku-names";
import { findSkuRows, skuOf } from "../../db/queries/skus";
import { bundleParts, skus } from "../../db/schema/catalogue";
import { Id, Instant, listOf, SkuCode } from "../../stock/commands";
import { MAX_SALE_SKUS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { type BlockedBundles, MAX_BLOCKED_NAMED } from "../../stock/views/sale-stock";
import { defineRead } from "../use-case";
import { findHeldParts, heldPartOf } from "./sale-stock";

const Terms = z.strictObject({
  codes: listOf(SkuCode, MAX_SALE_SKUS),
  startsAt: Instant.optional(),
  /** Of the sale that is being edited. */
  saleId: Id.optional(),
});

/** What a sale of these SKUs would mean for bundles, so that its form can say so first. */
export const findBlockedBundles = defineRead(
  { input: Terms, role: "viewer" },
  async ({ dbOf }, { shop }, { codes, startsAt, saleId }): Promise<Result<BlockedBundles>> => {
    const db = dbOf(shop);
    const keys = codes.map(await resolveKeys(db, shop.id, codes));
    const items = await findSkuRows(db, shop.id, keys);
    const heldBy = await findHeldParts(db, shop.id, items, Math.max(Date.now(), startsAt ? Date.parse(startsAt) : 0));
    const held = items.flatMap(({ code, parts }) => {
      const part = heldPartOf(parts, heldBy, saleId);
      return part ? { bundle: code, ...part } : [];
    });
    return { ok: true, outside: await findBundlesOutside(db, shop.id, keys), held };
  },
);

/** Any of them, since each of the SKUs may be in 1,000. */
async function findBundlesOutside(db: Database, shopId: number, keys: string[]): Promise<string[]> {
  const rows = await db
    .selectDistinct({ code: skus.code })
    .from(bundleParts, { forceIndex: "by_part" })
    .innerJoin(skus, skuOf({ shopId: bundleParts.shopId, skuKey: bundleParts.bundleKey }), {
      forceIndex: "PRIMARY",
    })
    .where(
      and(
        eq(bundleParts.shopId, shopId),
        inList(bundleParts.skuKey, keys),
        not(inList(bundleParts.bundleKey, keys)),
        eq(skus.archived, false),
      ),
    )
    .limit(MAX_BLOCKED_NAMED + 1);
  return rows.map(({ code }) => code).sort();
}
