// A page starts after the last row of the one before, so the two-thousandth costs no more than the first.
import { and, gt, gte, lt, lte, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { SkuRow } from "../../db/queries/skus";
import { products, skus } from "../../db/schema/catalogue";
import { unitsAt } from "../../stock/records/location";
import { type InventoryFilter, parseSort } from "../../stock/views/inventory";
import { sortValue } from "./filter";

const Position = z.object({
  name: z.string(),
  productId: z.string(),
  actual: z.int(),
  pending: z.int(),
  available: z.int(),
  firstSeq: z.int(),
});
type Position = z.output<typeof Position>;

export const Cursor = z
  .string()
  .transform((text): unknown => {
    try {
      return JSON.parse(Buffer.from(text, "base64url").toString());
    } catch {
      return null;
    }
  })
  .pipe(Position);

/** A bundle is sorted by the `available` that its parts make. */
export function cursorAt(sku: SkuRow, productName: string, location?: string, available = sku.available): string {
  const { productId, firstSeq } = sku;
  const actual = location ? unitsAt(sku, location) : sku.actual;
  const position: Position = {
    name: productName,
    productId,
    actual,
    pending: sku.actual - sku.available,
    available,
    firstSeq,
  };
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

export function afterCursor(position: Position, { sort, location }: InventoryFilter): SQL | undefined {
  const { column, descending } = parseSort(sort);
  const [past, atOrPast] = descending ? [lt, lte] : [gt, gte];
  const laterSku = gt(skus.firstSeq, position.firstSeq);
  if (column !== "name") {
    const value = sortValue(column, location);
    return and(atOrPast(value, position[column]), or(past(value, position[column]), laterSku));
  }
  const laterInName = and(
    atOrPast(products.id, position.productId),
    or(past(products.id, position.productId), laterSku),
  );
  return and(atOrPast(products.name, position.name), or(past(products.name, position.name), laterInName));
}
