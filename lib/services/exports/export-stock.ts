import { and, eq, inArray, sql } from "drizzle-orm";
import { products, skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { inBatches } from "../../files/pace";
import { type Cell, columnsOf, type Download, writeTable } from "../../files/write-table";
import type { FileFormat } from "../../stock/imports";
import type { InventoryFilter } from "../../stock/inventory";
import { skuKey } from "../../stock/sku";
import type { Context } from "../context";
import { inventoryOrder, inventoryWhere, productOfSku } from "../inventory/filter";
import { selectSkus } from "../inventory/stored-skus";

const BATCH_ROWS = 500;
const WIDTHS = { sku: 24, product: 36, variant: 20, current: 18, quantity: 16, pending: 18, available: 12 };

export interface ExportStock extends InventoryFilter {
  format: FileFormat;
  /** Must give headers that an import recognises. */
  header(name: keyof typeof WIDTHS): string;
}

/** The inventory's view as a stock file, with the "new" column left for the seller to fill in. */
export async function exportStock(
  { db }: Context,
  { shop }: Caller,
  { format, header, ...filter }: ExportStock,
): Promise<Download> {
  // The list is fixed first, so that trade cannot move a SKU past the export, and a slow download holds no connection.
  const [listed] = await db.execute(sql`
    SELECT ${skus.code} FROM ${skus} FORCE INDEX (PRIMARY) STRAIGHT_JOIN ${products} FORCE INDEX (PRIMARY) ON ${productOfSku}
    WHERE ${inventoryWhere(shop.id, filter)} ORDER BY ${sql.join(inventoryOrder(filter.sort), sql`, `)}`);

  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const batch of inBatches(listed as unknown as { code: string }[], BATCH_ROWS)) {
      const keys = batch.map(({ code }) => skuKey(code));
      const found = await selectSkus(db, "PRIMARY").where(and(eq(skus.shopId, shop.id), inArray(skus.key, keys)));
      const byKey = new Map(found.map((row) => [row.sku.key, row]));
      yield keys
        .flatMap((key) => byKey.get(key) ?? [])
        .map(({ sku: { code, name, actual, available }, productName }) => {
          return [{ exact: code }, productName, name, actual, null, actual - available, available];
        });
    }
  }
  return writeTable({ name: "stock", columns: columnsOf(WIDTHS, header), batches: batches() }, format);
}
