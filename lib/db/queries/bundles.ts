import { and, eq, isNotNull } from "drizzle-orm";
import { bundlesMade, type Part, type StoredPart } from "../../stock/records/bundle";
import { inChunks } from "../../util/in-chunks";
import { inList } from "../driver/bulk";
import type { Database } from "../driver/database";
import { bundleParts, skus } from "../schema/catalogue";
import { skuOf } from "./skus";

export interface BundleRow {
  key: string;
  code: string;
  parts: StoredPart[];
}

/** For each of the keys that is a part: the bundles that it is in and that are not archived, by code. */
export async function findBundlesOf(db: Database, shopId: number, keys: string[]): Promise<Map<string, BundleRow[]>> {
  const found = new Map<string, BundleRow[]>();
  for (const some of inChunks(keys)) {
    const rows = await db
      .select({ part: bundleParts.skuKey, key: skus.key, code: skus.code, parts: skus.parts })
      .from(bundleParts, { forceIndex: "by_part" })
      .innerJoin(skus, skuOf({ shopId: bundleParts.shopId, skuKey: bundleParts.bundleKey }), {
        forceIndex: "PRIMARY",
      })
      .where(
        and(
          eq(bundleParts.shopId, shopId),
          inList(bundleParts.skuKey, some),
          eq(skus.archived, false),
          isNotNull(skus.parts),
        ),
      )
      .orderBy(skus.code);
    for (const { part, ...bundle } of rows) {
      if (!found.get(part)?.push(bundle as BundleRow)) found.set(part, [bundle as BundleRow]);
    }
  }
  return found;
}

export interface PartRow {
  code: string;
  available: number;
}

/** MySQL's rows of all the parts that these SKUs have, by key. */
export async function findParts(
  db: Database,
  shopId: number,
  bundles: { parts?: StoredPart[] | null }[],
): Promise<Map<string, PartRow>> {
  const found = new Map<string, PartRow>();
  for (const some of inChunks([...new Set(bundles.flatMap(({ parts }) => parts?.map(([key]) => key) ?? []))])) {
    const rows = await db
      .select({ key: skus.key, code: skus.code, available: skus.available })
      .from(skus, { forceIndex: "PRIMARY" })
      .where(and(eq(skus.shopId, shopId), inList(skus.key, some)));
    for (const { key, ...part } of rows) found.set(key, part);
  }
  return found;
}

/** What a bundle has available, by MySQL's rows of its parts. */
export function availableOf(stored: StoredPart[], parts: Map<string, PartRow>): number {
  return bundlesMade(stored, (key) => parts.get(key)?.available).available;
}

export function spellParts(stored: StoredPart[] | null, parts: Map<string, { code: string }>): Part[] | null {
  return stored?.map(([key, quantity]) => ({ sku: parts.get(key)?.code ?? key, quantity })) ?? null;
}
