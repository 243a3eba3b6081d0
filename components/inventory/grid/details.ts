// A SKU's details as text, for the grid's cells and the SKU's dialog alike.
import type { SkuDetails } from "@/lib/stock/commands/catalogue";
import { plainAmount, readCost } from "@/lib/stock/numbers/decimal";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { readEntry } from "../counting/entry";
import { readBarcodes, showBarcodes } from "./barcode-list";

export type DetailName = "bin" | "barcodes" | "threshold" | "supplier" | "supplierCode" | "packSize" | "cost";

interface Detail {
  show: (sku: InventorySku, location: string) => string;
  /** Gets trimmed text, which clears the detail where it is empty. Undefined for text that cannot be read. */
  read: (text: string, sku: InventorySku, location: string) => SkuDetails | undefined;
}

export const NUMERIC_DETAILS: DetailName[] = ["threshold", "packSize", "cost"];

/** Null for no text, and undefined for text that is no count. */
function countIn(text: string): number | null | undefined {
  const entry = text ? readEntry({ text }) : { count: null };
  return "count" in entry ? entry.count : undefined;
}

export const DETAILS: Record<DetailName, Detail> = {
  bin: {
    show: ({ bins }, location) => new Map(bins).get(location) ?? "",
    read: (bin, _, location) => ({ bins: { [location]: bin } }),
  },
  barcodes: { show: showBarcodes, read: readBarcodes },
  threshold: {
    show: ({ lowStockThreshold }) => `${lowStockThreshold ?? ""}`,
    read(text) {
      const lowStockThreshold = countIn(text);
      return lowStockThreshold === undefined ? undefined : { lowStockThreshold };
    },
  },
  supplier: { show: ({ supplier }) => supplier ?? "", read: (supplier) => ({ supplier }) },
  supplierCode: { show: ({ supplierCode }) => supplierCode ?? "", read: (supplierCode) => ({ supplierCode }) },
  packSize: {
    show: ({ packSize }) => `${packSize ?? ""}`,
    read(text) {
      const packSize = countIn(text);
      return packSize === undefined || packSize === 0 ? undefined : { packSize };
    },
  },
  cost: {
    show: ({ unitCost }) => plainAmount(unitCost ?? ""),
    read(text) {
      // "0.125" is how the grid itself writes it. "1,250" stays ambiguous.
      const unitCost = readCost(text, text.includes(".") ? "." : undefined);
      return unitCost === null || typeof unitCost === "string" ? { unitCost } : undefined;
    },
  },
};
