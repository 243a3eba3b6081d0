// "Sold" is units paid for, counted at the time of payment, less those of them that were then cancelled.

import type { DeliverySummary } from "./deliveries";
import type { OpenCounts } from "./orders";
import type { SaleView } from "./sales";

/** Every time zone's midnight falls on a quarter of an hour, so slots add up to anyone's days. */
export const SLOT_MS = 15 * 60_000;
export const CHART_DAYS = 30;
/** Best sellers and the rate of sale look back this far. */
export const PACE_DAYS = 7;
export const DRIFT_DAYS = 3;

export type SoldSlot = [slot: number, units: number];

export function slotAt(atMs: number): number {
  return Math.floor(atMs / SLOT_MS);
}

export interface SkuPace {
  code: string;
  name: string;
  /** In the last `PACE_DAYS`. */
  sold: number;
  perDay: number;
  /** What `perDay` is taken over: fewer than `PACE_DAYS` for a new SKU. */
  days: number;
  /** Null for an archived SKU. */
  available: number | null;
}

interface SoldSummary {
  slots: SoldSlot[];
  bestSellers: SkuPace[];
  runningOut: SkuPace[];
}

export interface Overview {
  /** The shop has never had a product. */
  empty: boolean;
  nowMs: number;
  outOfStock: number;
  lowStock: number;
  orders: OpenCounts;
  /** Running now, or starting within a day. */
  sales: SaleView[];
  /** Open deliveries that may be late, as the viewer's time zone has it. */
  due: DeliverySummary[];
  pausedWebhooks: number;
  /** How many SKUs have more waiting than is on its way, and the first few. */
  uncovered: { count: number; skus: { code: string; waiting: number; incoming: number }[] };
  /** When the stores last had to be brought back in line, within `DRIFT_DAYS`. */
  driftAtMs: number | null;
  /** Null while a backlog of sales is being counted. */
  sold: SoldSummary | null;
  /** The latest sales may be missing. */
  counting: boolean;
}

/** What an audit found. */
export interface Drift {
  problems: number;
  checkedAtMs: number;
}

/** Each as its first and last day, counted from today. */
export const SOLD_PERIODS = { today: [0, 0], yesterday: [-1, -1], month: [1 - CHART_DAYS, 0] } as const;
export type SoldPeriod = keyof typeof SOLD_PERIODS;

/** Its first and last instant, in the time zone of whoever runs this. */
export function spanOf(period: SoldPeriod, nowMs: number): [fromMs: number, toMs: number] {
  const [first, last] = SOLD_PERIODS[period];
  return [localMidnight(nowMs, first), localMidnight(nowMs, last + 1) - 1];
}

function localMidnight(nowMs: number, daysAhead: number): number {
  const now = new Date(nowMs);
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + daysAhead).getTime();
}

export const RANKINGS = ["bestSellers", "runningOut"] as const;
export type Ranking = (typeof RANKINGS)[number];

export interface PaceList {
  /** Null while a backlog of sales is being counted. */
  items: SkuPace[] | null;
  /** The latest sales may be missing. */
  counting: boolean;
  nextCursor: string | null;
}

/** The last `CHART_DAYS` in the time zone of whoever runs this, oldest first. Each starts at `startMs`. */
export function soldByLocalDay(slots: SoldSlot[], nowMs: number): { startMs: number; units: number }[] {
  const days = Array.from({ length: CHART_DAYS }, (_, index) => ({
    startMs: localMidnight(nowMs, 1 + index - CHART_DAYS),
    units: 0,
  }));
  for (const [slot, units] of slots) {
    const day = days.findLast(({ startMs }) => startMs <= slot * SLOT_MS);
    if (day) day.units += units;
  }
  return days;
}
