import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "../../db/database";
import { barcodes } from "../../db/schema/catalogue";
import { findSkuRows, nameSkus, skuSlices } from "../../db/skus";
import type { Caller } from "../../engine/types";
import { barcodeKey } from "../../stock/barcode";
import { codeKeys, readCode } from "../../stock/codes";
import { unitsByLocation } from "../../stock/location";
import type { Result } from "../../stock/results";
import type { SkuFacts } from "../../stock/views/deliveries";
import { skuNotFound } from "../catalogue/read-sku";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

/** By `skuKey`, without archived ones. */
export async function readSkuFacts(db: Database, shopId: number, keys: string[]): Promise<Map<string, SkuFacts>> {
  const [names, facts] = [await nameSkus(db, shopId, keys), new Map<string, SkuFacts>()];
  for (const some of await skuSlices(db, shopId, [...names.keys()])) {
    for (const { key, code, unitCost, archived, ...row } of await findSkuRows(db, shopId, some)) {
      if (!archived)
        facts.set(key, { sku: code, name: names.get(key)?.name ?? "", unitCost, levels: [...unitsByLocation(row)] });
    }
  }
  return facts;
}

/** For each text, the SKU whose code it is, or else whose barcode. */
export async function findSkuFacts(db: Database, shopId: number, texts: string[]): Promise<(SkuFacts | undefined)[]> {
  const labelOf = (text: string): string => barcodeKey(readCode(text));
  const labelled = await db
    .select()
    .from(barcodes)
    .where(and(eq(barcodes.shopId, shopId), inArray(barcodes.key, texts.map(labelOf))));
  const keyByLabel = new Map(labelled.map(({ key, skuKey }) => [key, skuKey]));
  const candidates = texts.map((text) => [...codeKeys(text), keyByLabel.get(labelOf(text)) ?? ""]);
  const facts = await readSkuFacts(db, shopId, [...new Set(candidates.flat())]);
  return candidates.map((keys) => keys.map((key) => facts.get(key)).find(Boolean));
}

export function findLineSku(
  context: Context,
  { shop }: Caller,
  { text }: { text: string },
): Promise<Result<{ sku: SkuFacts }>> {
  return orUnavailable<{ sku: SkuFacts }>(context, async () => {
    const [sku] = await findSkuFacts(context.db, shop.id, [text]);
    return sku ? { ok: true, sku } : skuNotFound(text);
  });
}
