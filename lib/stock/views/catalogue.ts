import type { Agreement, SkuStock } from "../sku";

/** A SKU as both stores have it. The top-level numbers are Redis's. */
export interface SkuView extends SkuStock {
  name: string;
  productId: string;
  mysql: { actual: number; available: number };
  stores: Agreement;
}

export interface ProductView {
  id: string;
  name: string;
  actual: number;
  available: number;
  pending: number;
  skus: SkuView[];
}

export function productView(id: string, name: string, skus: SkuView[]): ProductView {
  const total = (field: "actual" | "available" | "pending"): number => skus.reduce((sum, sku) => sum + sku[field], 0);
  return { id, name, actual: total("actual"), available: total("available"), pending: total("pending"), skus };
}

export interface ScannedSku {
  key: string;
  code: string;
  /** The product's, followed by the SKU's own if it has one. */
  name: string;
  barcodes: string[];
}
