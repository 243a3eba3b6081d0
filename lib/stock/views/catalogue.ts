import type { Case } from "../codes/barcode";
import type { Part } from "../records/bundle";
import type { PreorderTerms } from "../records/preorder";
import type { Agreement, SkuStock } from "../records/sku";

/** A SKU as both stores have it. The top-level numbers are Redis's. */
export interface SkuView extends SkuStock {
  name: string;
  productId: string;
  mysql: { actual: number; available: number };
  stores: Agreement;
}

/** A SKU as the API gives it. */
export interface CatalogueSku extends SkuView {
  unsellable: number;
  incoming: number;
  /** The locations where it has units or a bin, in shipping order. */
  levels: { location: string; units: number; bin: string | null }[];
  aliases: string[];
  barcodes: string[];
  cases: Case[];
  /** Null follows the shop's default. */
  lowStockThreshold: number | null;
  /** The ids of those that have not ended. */
  sales: string[];
  /** Null unless it is a bundle. Its `actual` and `available` are then what they make. */
  parts: Part[] | null;
  preorder: PreorderTerms | null;
  waiting: number;
  preorderable: number;
  /** When a unit that is pre-ordered now should come. */
  expectedAt: string | null;
  /** These four are absent for a reader who may not see costs. */
  supplier?: string | null;
  supplierCode?: string | null;
  packSize?: number | null;
  unitCost?: string | null;
}

export interface ProductView {
  id: string;
  name: string;
  actual: number;
  available: number;
  pending: number;
  skus: CatalogueSku[];
  /** Where it has more SKUs than one answer holds. */
  nextCursor?: string;
}

export function productView(id: string, name: string, skus: CatalogueSku[]): ProductView {
  const total = (field: "actual" | "available" | "pending"): number =>
    skus.reduce((sum, sku) => sum + (sku.parts ? 0 : sku[field]), 0);
  return { id, name, actual: total("actual"), available: total("available"), pending: total("pending"), skus };
}
