// A count is always of one SKU at one location. In a shop with one, that is `main`, and nothing says so.
import { type Location, MAIN, unitsAt } from "@/lib/stock/records/location";
import type { PlacedStock } from "@/lib/stock/views/inventory";

export type Shelf = Pick<Location, "id" | "sells">;

export const MAIN_SHELF: Shelf = { id: MAIN, sells: true };

/** Names a count cell, and its draft. No code has a line break. */
export function cellKey({ sku, at }: { sku: { key: string }; at: Shelf }): string {
  return `${sku.key}\n${at.id}`;
}

export function partsOfCellKey(key: string): { skuKey: string; location: string } {
  const [skuKey = "", location = MAIN] = key.split("\n");
  return { skuKey, location };
}

/** What a SKU's own row counts: the location in view, or else `main` while that holds all that is for sale. */
export function shelfOfRow(stock: PlacedStock, inView: Shelf | undefined): Shelf | undefined {
  return inView ?? (unitsAt(stock, MAIN) === stock.actual ? MAIN_SHELF : undefined);
}
