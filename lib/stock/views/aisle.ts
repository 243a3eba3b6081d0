import type { Case } from "../codes/barcode";
import { binOrder } from "../codes/bin";
import { unitsAt } from "../records/location";
import { fullNameOf } from "../records/sku";
import type { InventorySku } from "./inventory";

export const AISLE_ORDERS = ["bin", "uncounted"] as const;
export type AisleOrder = (typeof AISLE_ORDERS)[number];
export const AISLE_PAGE_SIZE = 200;
/** In one read by key: a page, and the unsaved counts of others. */
export const MAX_AISLE_KEYS = 2_000;

/** Either end may be empty. */
export interface BinRange {
  from: string;
  to: string;
}

/** A SKU as one location has it. */
export interface AisleSku {
  /** As in `InventorySku`. */
  key: string;
  code: string;
  aliases: string[];
  name: string;
  barcodes: string[];
  cases: Case[];
  bin: string | null;
  units: number;
  countedAtMs: number | null;
  /** Of the SKU as a whole. */
  available: number;
  archived: boolean;
  version: number;
}

export function atLocation(sku: InventorySku, location: string): AisleSku {
  const { key, code, aliases, barcodes, cases, archived, mysql } = sku;
  const { available, version } = mysql;
  const place = {
    bin: new Map(sku.bins).get(location) ?? null,
    units: unitsAt(mysql, location),
    countedAtMs: new Map(sku.countedAtMs).get(location) ?? null,
  };
  return { key, code, aliases, name: fullNameOf(sku), barcodes, cases, ...place, available, archived, version };
}

export interface AislePage {
  skus: AisleSku[];
  hasMore: boolean;
}

/** The first and last `binOrder` of a range. It takes in what is under its last bin: "A-2" has A-2-7, but not A-20. */
export function boundsOf({ from, to }: BinRange): [first: string, last: string] {
  return [binOrder(from), `${binOrder(to)}\u{10ffff}`];
}

export function isInRange(bin: string | null, range: BinRange): boolean {
  if (bin === null) return !range.from && !range.to;
  const [first, last] = boundsOf(range);
  return first <= binOrder(bin) && binOrder(bin) <= last;
}
