import { plainRows } from "../../db/bulk";
import { products, skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { inBatches } from "../../files/pace";
import { findSkus } from "../../files/shop-catalogue";
import { type Cell, columnsOf, type Download, writeTable } from "../../files/write-table";
import type { FileFormat } from "../../stock/imports";
import { skuKey } from "../../stock/sku";
import type { InventoryFilter } from "../../stock/views/inventory";
import type { Context } from "../context";
import { inventoryOrder, inventoryWhere, productOfSku } from "../inventory/filter";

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
  const query = db
    .select({ code: skus.code })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, productOfSku, { forceIndex: "PRIMARY" })
    .where(inventoryWhere(shop.id, filter))
    .orderBy(...inventoryOrder(filter.sort));
  const listed = await plainRows<[code: string]>(db, query);

  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const batch of inBatches(listed, BATCH_ROWS)) {
      const known = await findSkus(db, shop.id, batch.flat().map(skuKey));
      yield batch.flatMap(([code]) => {
        const sku = known.get(skuKey(code));
        if (!sku) return [];
        const { productName, name, actual, available } = sku;
        return [[{ exact: code }, productName, name, actual, null, actual - available, available]];
      });
    }
  }
  return writeTable({ name: "stock", columns: columnsOf(WIDTHS, header), batches: batches() }, format);
}
