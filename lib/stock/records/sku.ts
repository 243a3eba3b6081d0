import type { StoredPart } from "./bundle";
import type { PreorderTerms } from "./preorder";

/**
 * What two spellings of one SKU code have in common. A SKU's key is that of its first code, and stays when it is
 * renamed, so only `resolveKeys` can tell which SKU a code means.
 */
export function skuKey(code: string): string {
  // Through upper case, so that "ß" meets "SS" and a final "ς" meets "σ".
  return code.trim().toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}

/** The `skuKey` of each code that finds the SKU. One that a browser kept before there were aliases has no list. */
export function namesOf({ code, aliases }: { code: string; aliases?: string[] | null }): string[] {
  return [code, ...(aliases ?? [])].map(skuKey);
}

/** Starts the key that stands for a code which its SKU has given up. No SKU has such a key. */
export const UNNAMED = "NONE:";

/** How a SKU sells, if not simply from its own units. It never has both. */
export interface SkuDefinition {
  key: string;
  parts?: StoredPart[];
  preorder?: PreorderTerms;
}

export interface StockLevel {
  /** Units on the shelf. */
  actual: number;
  /** Units that can still be sold. */
  available: number;
  /** Units waiting to ship: held + committed. */
  pending: number;
  /** Units in unpaid orders. */
  held: number;
  /** Units paid for and not yet shipped. */
  committed: number;
}

export interface SkuStock extends StockLevel {
  code: string;
  /** In the answer to a write that names a location, and for a SKU that is not all at `main`. */
  levels?: { location: string; units: number }[];
  /** The write's SKUs are at too many locations, so `levels` has just those that it named, even with no units. */
  namedLevelsOnly?: true;
}

export function stockLevel(actual: number, available: number, held: number): StockLevel {
  const pending = actual - available;
  return { actual, available, pending, held, committed: pending - held };
}

export interface VersionedStock {
  actual: number;
  available: number;
  held: number;
  /** Counts the SKU's changes, which tells a change on its way to MySQL from drift. */
  version: number;
}

export type Agreement = "agree" | "syncing" | "differ";

/** Read MySQL first and Redis second: a healthy Redis is then never the older of the two. */
export function compareStores(redis: VersionedStock | undefined, mysql: VersionedStock): Agreement {
  if (!redis || redis.version < mysql.version) return "differ";
  if (redis.version > mysql.version) return "syncing";
  const same = redis.actual === mysql.actual && redis.available === mysql.available && redis.held === mysql.held;
  return same ? "agree" : "differ";
}

/** The product's name, followed by the SKU's own if it has one. */
export function fullNameOf({ productName, name }: { productName: string | null; name: string }): string {
  return [productName, name].filter(Boolean).join(" · ");
}
