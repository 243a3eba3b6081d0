import type { Actor } from "./records/ledger";
import type { Refusal } from "./results";
import type { SaleView } from "./views/sales";

export const STRATEGY_NAMES = [
  "unguarded-sql",
  "row-lock",
  "cas",
  "skip-locked",
  "redis-check-then-decr",
  "redis-decr",
  "redis-lock",
  "lua",
  "lua-buffered",
  "engine",
] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

/** Those that do the application's work between their check and their deduction. */
export const PAUSING_STRATEGIES: readonly StrategyName[] = ["redis-check-then-decr", "redis-decr"];

export interface Workload {
  stock: number;
  /** All of them are in flight at once, each with one try at a time. */
  buyers: number;
  /** Tries per buyer. */
  attempts: number;
  /** Units per order. */
  units: number;
  /** The share of accepted orders that are never paid for, and so are cancelled. */
  unpaidPercent: number;
  pauseMs: number;
  /** Each strategy's time limit. */
  seconds: number;
}

export const WORKLOAD_RANGES: Record<keyof Workload, { min: number; max: number }> = {
  stock: { min: 0, max: 1_000_000 },
  // A fifth of what a shard lets wait, so that real orders always find room.
  buyers: { min: 1, max: 1_000 },
  attempts: { min: 1, max: 100_000 },
  units: { min: 1, max: 100 },
  unpaidPercent: { min: 0, max: 100 },
  pauseMs: { min: 0, max: 1_000 },
  seconds: { min: 1, max: 120 },
};
/** Buyers × tries each. */
export const MAX_TRIES = 200_000;

export const DEFAULT_WORKLOAD: Workload = {
  stock: 50,
  buyers: 10,
  attempts: 10,
  units: 1,
  unpaidPercent: 0,
  pauseMs: 100,
  seconds: 60,
};

export const PRESETS = {
  race: DEFAULT_WORKLOAD,
  stampede: { ...DEFAULT_WORKLOAD, stock: 1_000, buyers: 500, attempts: 200, pauseMs: 0, seconds: 30 },
  sustained: { ...DEFAULT_WORKLOAD, stock: 1_000_000, buyers: 200, attempts: 1_000, pauseMs: 0, seconds: 5 },
} satisfies Record<string, Workload>;

export type PresetName = keyof typeof PRESETS;

export interface OnSale {
  sku: string;
  stock: number;
  /** None outside a sale. */
  quota?: number;
}

export interface SaleRules {
  /** The sale that is rehearsed. */
  id?: string;
  /** Over all its SKUs. */
  quota: number;
  perBuyerLimit: number | null;
  /** Orders then name no sale. */
  exclusive?: boolean;
  /** Without them, the sale is of the plan's one SKU. */
  items?: OnSale[];
}

export interface Plan extends Workload {
  strategies: StrategyName[];
  /** Redis loses the run's keys half way through the sale. */
  wipe: boolean;
  /** The SKU that a flash sale is about. */
  sku?: string;
  /** The orders go to that SKU itself, and not to a copy. */
  inPlace?: boolean;
  /** Only `engine` enforces them. In place, they are what is left of the exclusive sale that has the SKU. */
  sale?: SaleRules;
}

/** From worst to best: a result gets the first that applies. `stopped`: nothing was wrong yet, which proves little. */
export type Verdict = "oversold" | "lost" | "over_limit" | "miscounted" | "undersold" | "stopped" | "exact";

export interface HeatOutcome {
  strategy: StrategyName;
  verdict: Verdict;
  /** Orders, by the answer that their buyers got. */
  accepted: number;
  refused: number;
  /** Accepted orders that were cancelled as unpaid. */
  unpaid: number;
  /** Units in open orders: those in MySQL, and the lost ones, whose buyers expect them all the same. */
  sold: number;
  /** Units sold beyond the stock, or beyond a sale's quota. */
  oversold: number;
  unsold: number;
  /** Accepted orders that MySQL does not have. */
  lost: number;
  /** Buyers who hold more than a sale's limit. */
  overLimit: number;
  /** For a sale of several SKUs: the units that each sold, and those that its stock and quota allowed. */
  items?: { sku: string; sold: number; forSale: number }[];
  /** Available units once buffers have drained. Null where Redis is not used. */
  redisStock: number | null;
  mysqlStock: number;
  /** Tries answered, whether accepted or refused. */
  perSecond: number;
  acceptedPerSecond: number;
  p50Ms: number;
  p99Ms: number;
  pauseMs: number;
  wiped: boolean;
}

/** Available units in each store, `ms` after the first buyer came. */
export interface Sample {
  ms: number;
  redis: number | null;
  mysql: number;
}

/** One strategy's turn in a run. */
export interface Heat {
  strategy: StrategyName;
  tried: number;
  samples: Sample[];
  outcome?: HeatOutcome;
  /** The engine's answer that ended it early, if one did. */
  refusal?: Refusal;
}

/** `failed`: an error or a refusal ended it. `interrupted`: the run's process died, or lost MySQL. */
export const RUN_STATUSES = ["running", "finished", "stopped", "failed", "interrupted"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface RunSummary {
  id: number;
  status: RunStatus;
  actor: Actor;
  startedAtMs: number;
  plan: Plan;
}

export interface Run extends RunSummary {
  /** Those that have begun, in the plan's order. */
  heats: Heat[];
  stopRequested: boolean;
}

export interface RunsView {
  run: Run | null;
  /** Newest first. */
  runs: RunSummary[];
}

export interface FlashSaleView {
  /** The SKU's latest. */
  run: Run | null;
  available: number;
  /** Open orders that flash sales have left on the SKU itself. */
  simulatedOrders: number;
  /** In a demo shop: the exclusive sale whose rules every order for the SKU must meet. */
  keptFor?: SaleView;
}

export type NotStarted = { ok: false; code: "simulator_busy" } | { ok: false; code: "store_away" };

/** All that a plan's buyers order from. `sku` stands in where its sale lists none. */
export function skusOnSale({ sale, stock }: Pick<Plan, "sale" | "stock">, sku: string): OnSale[] {
  return sale?.items ?? [{ sku, stock, quota: sale?.quota }];
}

/** The share of the run's tries that are behind it, from 0 to 1. */
export function progressOf({ plan, heats }: Pick<Run, "plan" | "heats">): number {
  const shares = heats.map(({ tried, samples, outcome }) =>
    outcome ? 1 : Math.max(tried / (plan.buyers * plan.attempts), (samples.at(-1)?.ms ?? 0) / (plan.seconds * 1000)),
  );
  return shares.reduce((sum, share) => sum + Math.min(share, 1), 0) / plan.strategies.length;
}
