import type { Case } from "../codes/barcode";
import { type Levels, LOCATION_ID } from "../records/location";
import type { WaitingStock } from "../records/preorder";
import type { VersionedStock } from "../records/sku";

/** `here` has units at the filter's location. The others go by the SKU as a whole. */
export const INVENTORY_VIEWS = ["all", "here", "low", "out", "pending", "archived"] as const;
export type InventoryView = (typeof INVENTORY_VIEWS)[number];

const SORT_COLUMNS = ["name", "actual", "pending", "available"] as const;
export type SortColumn = (typeof SORT_COLUMNS)[number];
/** A leading minus puts the highest first. */
export type InventorySort = SortColumn | `-${SortColumn}`;

/** What the inventory shows. In its URL, these are the parameters. */
export interface InventoryFilter {
  /** Words, each part of the code, the SKU's name or its product's. */
  q: string;
  view: InventoryView;
  sort: InventorySort;
  /** Its units take the place of actual. */
  location?: string;
}

export const INVENTORY_PAGE_SIZE = 50;
/** A cookie, so that the server never draws a column that then vanishes. */
export const HIDDEN_COLUMNS_COOKIE = "stockade_hidden_columns";

export function parseSort(sort: InventorySort): { column: SortColumn; descending: boolean } {
  return { column: sort.replace("-", "") as SortColumn, descending: sort.startsWith("-") };
}

/** What makes no sense in a URL falls back to the default. */
export function parseFilter({ q, view, sort, location }: Record<string, unknown>): InventoryFilter {
  const isPlaced = typeof location === "string" && LOCATION_ID.test(location);
  return {
    q: typeof q === "string" ? q : "",
    view: INVENTORY_VIEWS.find((known) => known === view && (isPlaced || known !== "here")) ?? "all",
    sort: SORT_COLUMNS.flatMap((column) => [column, `-${column}`] as const).find((known) => known === sort) ?? "name",
    ...(isPlaced && { location }),
  };
}

export interface PlacedStock extends VersionedStock, WaitingStock {
  /** Absent while all its units are at `main`. */
  levels?: Levels | null;
}

export interface InventorySku {
  /** It outlasts a change of code, so no code can be compared with it. */
  key: string;
  code: string;
  aliases: string[];
  name: string;
  productId: string;
  productName: string;
  /** Null follows the shop's default. */
  lowStockThreshold: number | null;
  archived: boolean;
  barcodes: string[];
  cases: Case[];
  supplier: string | null;
  supplierCode: string | null;
  packSize: number | null;
  unitCost: string | null;
  bins: [location: string, bin: string][];
  countedAtMs: [location: string, atMs: number][];
  mysql: PlacedStock;
  /** What its parts make, and the code of the one that runs out first. Its own numbers are all 0. */
  bundle?: { available: number; limitedBy: string };
  /** With pre-orders: when the last waiting unit should come or, if none waits, the first. */
  expectedAt?: string | null;
}

/** Over all of a product's SKUs that are not archived, on screen or not. */
export interface ProductTotals {
  id: string;
  skuCount: number;
  /** At the filter's location, or else actual. */
  units: number;
  actual: number;
  available: number;
}

/** What MySQL says of some SKUs. */
export interface StoredSkus {
  skus: InventorySku[];
  /** The shop's default. */
  lowStockThreshold: number;
  /** The shop's newest ledger row. Until it moves, no list or total needs reading again. */
  lastSeq: number;
}

/** Redis's numbers by SKU key. */
export type LiveLevels = [key: string, stock: PlacedStock][];

/** A store that does not answer is null. */
export interface LiveStock {
  stored: StoredSkus | null;
  redis: LiveLevels | null;
}

export interface InventoryPage extends LiveStock {
  stored: StoredSkus;
  products: ProductTotals[];
  nextCursor: string | null;
}

export interface InventoryTotals {
  /** At the filter's location, or else actual. */
  units: number;
  unsellable: number;
  incoming: number;
  waiting: number;
  hasBins: boolean;
  hasSuppliers: boolean;
  actual: number;
  available: number;
  /** How many SKUs each view holds. */
  views: Record<InventoryView, number>;
  lastSeq: number;
}
