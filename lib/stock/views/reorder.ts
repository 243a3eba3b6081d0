import { MAX_QUANTITY } from "../limits";

/** How many days of sales the pace may be taken from. */
export const WINDOWS = [7, 14, 30, 60, 90] as const;
export const COVERS = [7, 14, 21, 30, 45, 60, 90, 120, 180] as const;
export const MAX_WINDOW_DAYS = 90;
/** Of a lead time, and of the cover wanted. */
export const MAX_DAYS_AHEAD = 365;
/** For a supplier that has none, and for a SKU without a supplier. */
export const DEFAULT_LEAD_TIME_DAYS = 7;

/** Fewer days in stock than this give no pace to plan weeks by. */
export const MIN_PACE_DAYS = 5;

const USUAL_DAYS = 30;

export interface Supplier {
  name: string;
  leadTimeDays: number | null;
}

export interface ListedSupplier extends Supplier {
  /** Those that it was renamed from or merged with. They still stand for it. */
  formerNames: string[];
}

export interface ReorderSettings {
  window: number;
  cover: number;
  /** Leaves out what flash sales sold. */
  withoutSales: boolean;
}

/** From a query string or a form. What is missing or out of range becomes the usual. */
export function settingsOf({ window, cover, withoutSales }: Record<string, unknown>): ReorderSettings {
  const days = (text: unknown, max: number): number => {
    const count = Number(text);
    return Number.isInteger(count) && count >= 1 && count <= max ? count : USUAL_DAYS;
  };
  return {
    window: days(window, MAX_WINDOW_DAYS),
    cover: days(cover, MAX_DAYS_AHEAD),
    withoutSales: `${withoutSales}` === "true",
  };
}

export interface Need {
  sold: number;
  /** The days of the window on which it could be bought, in tenths, and at least one day. */
  inStockTenths: number;
  /** Why its sales are too little to tell a pace from, if they are. */
  thin?: "fewDays" | "oneDay";
  /** What would sell through the lead time and the days of cover. On thin evidence, no more than has sold. */
  needed: number;
  /** What orders wait for, if any do. It is wanted on top of `needed`. */
  waiting?: number;
  available: number;
  /** To locations that sell. */
  incoming: number;
  /** 0 where the sales are too few to show a need. */
  lacking: number;
  packSize: number;
  /** What is lacking, in whole packs. */
  quantity: number;
}

export interface ReorderRow extends Need {
  sku: string;
  name: string;
}

export interface ReorderGroup {
  /** Null for the SKUs that have none. */
  supplier: string | null;
  leadTimeDays: number | null;
  /** These three are of all its rows. `cost` leaves out those that have none. */
  skus: number;
  units: number;
  cost: string;
  rows: ReorderRow[];
  /** The supplier's newest draft, which is not incoming yet. */
  draft: { draftId: string; id: string } | null;
}

export interface ReorderList {
  /** Null while a long backlog of sales is being counted. */
  groups: ReorderGroup[] | null;
  /** The latest sales may be missing. */
  counting: boolean;
  /** Those that the sums were made with. */
  settings: ReorderSettings;
  nextCursor: string | null;
  currency: string;
}

type Facts = Pick<Need, "sold" | "inStockTenths" | "waiting" | "available" | "incoming" | "packSize"> & {
  soldWithinADay: boolean;
};

/**
 * In whole numbers, so that the sum which a row shows comes out exactly. `days` is lead time and cover together.
 * Undefined for a SKU that would last even if its pace held.
 */
export function needOf(facts: Facts, days: number): Need | undefined {
  const { sold, inStockTenths, soldWithinADay, waiting, available, incoming, packSize } = facts;
  const supply = available + incoming - (waiting ?? 0);
  const atPace = Math.ceil((sold * days * 10) / inStockTenths);
  if (supply >= Math.max(atPace, 1)) return undefined;
  const thin =
    sold === 0 ? undefined : inStockTenths < MIN_PACE_DAYS * 10 ? "fewDays" : soldWithinADay ? "oneDay" : undefined;
  const needed = thin ? Math.min(atPace, sold) : atPace;
  // It will last until there is more to go by.
  if (thin === "fewDays" && supply * inStockTenths >= sold * MIN_PACE_DAYS * 10) return undefined;
  const lacking = Math.min(Math.max(needed - supply, 0), MAX_QUANTITY);
  const quantity = Math.min(Math.ceil(lacking / packSize), Math.floor(MAX_QUANTITY / packSize)) * packSize;
  return { sold, inStockTenths, thin, waiting, available, incoming, needed, lacking, packSize, quantity };
}
