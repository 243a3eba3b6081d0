export interface SaleItem {
  sku: string;
  quota: number;
  /** Units in the sale's orders, less those cancelled or expired. */
  sold: number;
  /** The part of `sold` that is paid for. */
  paid: number;
}

/** Its own `sku` is its first item's, and its `quota`, `sold` and `paid` are the totals. */
export interface Sale extends SaleItem {
  id: string;
  items: SaleItem[];
  /** The only way to buy its SKUs, from when it is scheduled until it ends. */
  exclusive: boolean;
  /** Over all its SKUs. */
  perBuyerLimit: number | null;
  /** ISO 8601. */
  startsAt: string;
  /** ISO 8601. Ending a sale early moves it. */
  endsAt: string;
  /** It then takes no orders, and does not end. */
  paused: boolean;
  /** Rises with every change of its terms, and not with its orders. */
  version: number;
}

/** How both stores keep a sale. Its items name SKUs by `skuKey`. */
export interface SaleTerms {
  items: SaleItem[];
  exclusive?: true;
  /** 0 for none. */
  perBuyerLimit: number;
  startsAtMs: number;
  /** Before `startsAtMs` for a sale that was ended before it began. */
  endsAtMs: number;
  /** Only while it is paused: the end that was planned. `endsAtMs` is then never, so its SKUs stay off open sale. */
  pausedEndsAtMs?: number;
  /** Counts the changes to these terms. Absent for none. */
  edits?: number;
  /** Once its limit has been added or removed: orders placed from this time on count for their buyers. */
  countsFromMs?: number;
}

/** What a seller can change of a sale, as its history keeps it. */
export interface SaleRules extends Pick<SaleTerms, "perBuyerLimit" | "startsAtMs" | "endsAtMs"> {
  quotas: [skuKey: string, quota: number][];
  paused?: true;
}

export function totalOf(items: SaleItem[]): SaleItem {
  const sum = (field: "quota" | "sold" | "paid"): number => items.reduce((total, item) => total + item[field], 0);
  return { sku: items[0]?.sku ?? "", quota: sum("quota"), sold: sum("sold"), paid: sum("paid") };
}

export function describeSale(id: string, terms: SaleTerms, codeOf: (key: string) => string): Sale {
  const items = terms.items.map(({ sku, quota, sold, paid }) => ({ sku: codeOf(sku), quota, sold, paid }));
  return {
    id,
    ...totalOf(items),
    items,
    exclusive: terms.exclusive ?? false,
    perBuyerLimit: terms.perBuyerLimit || null,
    startsAt: new Date(terms.startsAtMs).toISOString(),
    endsAt: new Date(terms.pausedEndsAtMs ?? terms.endsAtMs).toISOString(),
    paused: terms.pausedEndsAtMs !== undefined,
    version: (terms.edits ?? 0) + 1,
  };
}

export function rulesOf({ items, perBuyerLimit, startsAtMs, endsAtMs, pausedEndsAtMs }: SaleTerms): SaleRules {
  const rules = { quotas: items.map(({ sku, quota }): [string, number] => [sku, quota]), perBuyerLimit, startsAtMs };
  return pausedEndsAtMs === undefined ? { ...rules, endsAtMs } : { ...rules, endsAtMs: pausedEndsAtMs, paused: true };
}

/** Whether an order that was placed then counts against its buyer's limit. As `has_allowance` in sales.lua. */
export function countsForBuyer({ perBuyerLimit, countsFromMs }: SaleTerms, placedAtMs: number): boolean {
  return countsFromMs === undefined ? perBuyerLimit > 0 : placedAtMs >= countsFromMs;
}

/** What a limit per buyer counts by. An email address is the same in any letter case; any other name is exact. */
export function buyerKey(buyer: string): string {
  return buyer.includes("@") ? buyer.trim().toLowerCase() : buyer;
}
