// What a mend would take from orders that waited, so that its dialog can say so first. See wait-again.ts.
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findFilledSince } from "../../db/queries/fills";
import { findReceiptSeq } from "../../db/queries/receipts";
import { findSkuRows, skuSlices } from "../../db/queries/skus";
import { Id, listOf } from "../../stock/commands";
import type { Result } from "../../stock/results";
import type { GivenUnits } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import { defineRead } from "../use-case";

/** Of the SKUs with these `keys`, since a receipt. */
export const readGivenUnits = defineRead(
  { input: z.strictObject({ deliveryId: Id, receiptId: Id, keys: listOf(z.string()) }), role: "viewer" },
  async ({ dbOf }, { shop }, { deliveryId, receiptId, keys }): Promise<Result<{ given: GivenUnits[] }>> => {
    const db = dbOf(shop);
    const seq = await findReceiptSeq(db, shop.id, deliveryId, receiptId);
    if (seq === undefined) return { ok: false, code: "not_found", what: "receipt" };
    return { ok: true, given: await findGivenUnits(db, shop.id, keys, seq) };
  },
);

/** Without the SKUs of which no order was given any after `seq`. */
export async function findGivenUnits(db: Database, shopId: number, keys: string[], seq: number): Promise<GivenUnits[]> {
  const filled = groupBy(await findFilledSince(db, shopId, keys, seq), ({ sku }) => sku);
  const given: GivenUnits[] = [];
  for (const some of await skuSlices(db, shopId, [...filled.keys()])) {
    for (const { key, code, available, earmarked } of await findSkuRows(db, shopId, some)) {
      const units = sumOf(filled.get(key) ?? [], ({ quantity }) => quantity);
      given.push({ sku: code, units, free: available + earmarked });
    }
  }
  return given;
}
