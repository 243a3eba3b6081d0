import type { Database } from "../db/driver/database";
import type { Placement } from "../db/placement/placement";
import type { Engine } from "../engine/engine";
import type { RedisClient } from "../engine/types";
import type { Line } from "../stock/commands";
import type { SaleRules, Sample } from "../stock/simulation";

export interface SimulatorStores {
  placement: Placement;
  redis: RedisClient;
  engine: Engine;
}

export interface SkuRef {
  /** Any whole number. A strategy makes a shop for each that it is set up with. */
  shop: number;
  sku: string;
}

export interface Setup {
  skus: (SkuRef & { stock: number })[];
  /** The application's work, for the strategies that pause. None by default. */
  pause?: () => Promise<void>;
  /** For `engine`: a sale in the first shop, which every order then counts in. */
  sale?: SaleRules;
}

export interface TrialOrder {
  id: string;
  shop: number;
  /** Each SKU once. Only `unguarded-sql`, `row-lock` and `engine` take more than one. */
  lines: Line[];
  buyer?: string;
}

export type StockReading = Omit<Sample, "ms">;

/** Where in MySQL a shop's orders are to be found. */
export interface OrderTables {
  db: Database;
  tables: "real" | "trial";
  shopId: number;
}

/** One way to deduct stock, set up and ready. A call rejects where a store fails. */
export interface Strategy {
  /** Whether the buyer is told that the order went through. */
  buy(order: TrialOrder): Promise<boolean>;
  /** Gives an accepted order's units back. */
  cancel(order: TrialOrder): Promise<void>;
  /** Drops the strategy's Redis keys, and recovers from MySQL. Missing where it has none. */
  wipe?(): Promise<void>;
  /** After the last order: waits until MySQL has all that it is going to get. Missing where it never lags. */
  drain?(): Promise<void>;
  /** Only `engine` takes `others`, of the same shop, and gives the total. */
  readStock(sku: SkuRef, others?: string[]): Promise<StockReading>;
  books(shop: number): OrderTables;
  /** Ends its connections and timers. `sweep` deletes its data. */
  close?(): Promise<void>;
}

export type OpenStrategy = (stores: SimulatorStores, setup: Setup) => Promise<Strategy>;
