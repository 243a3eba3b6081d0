import { z } from "zod";
import { Instant, LocationId, SkuCode } from "../commands";
import { SeqCursor } from "../cursor";
import type { Arrival } from "../records/preorder";
import type { SkuView } from "./catalogue";

export const OfSku = z.object({ code: SkuCode });
export const SkuLedgerQuery = OfSku.extend({ cursor: SeqCursor.optional(), location: LocationId.optional() });

export interface SkuDetail {
  sku: SkuView;
  /** The product's name, followed by the SKU's own. */
  name: string;
  archived: boolean;
  /** Whether Redis gave the numbers. Otherwise they are MySQL's. */
  live: boolean;
  /** Where the stores disagree and the SKU's history shows which is wrong: that one, and the history's numbers. */
  fault?: { store: "redis" | "mysql"; actual: number; available: number };
}

/** A part or a bundle. `quantity` of the part go into one of the bundle. */
export interface LinkedSku {
  key: string;
  code: string;
  name: string;
  quantity: number;
  available: number;
}

export interface SkuLinks {
  /** Empty unless it is a bundle. */
  parts: LinkedSku[];
  /** The first of those that it is a part of, without archived ones. */
  bundles: LinkedSku[];
  hasMoreBundles: boolean;
  /** Of the open purchase orders that await it, the one that is due first. */
  nextArrival: Arrival | null;
}

/** `hours` back from now, or from one instant to another. With neither, the SKU's whole life. */
export const StockChartQuery = OfSku.extend({
  hours: z.coerce.number().int().positive().optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type StockChartQuery = z.output<typeof StockChartQuery>;

export interface StockPoint {
  atMs: number;
  actual: number;
  available: number;
}
