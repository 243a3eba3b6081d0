import { boolean, index, int, mysqlEnum, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import type { Actor } from "../../stock/records/ledger";
import { type Heat, type Plan, RUN_STATUSES } from "../../stock/simulation";
import { exactText, jsonText, seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";
import { ledgerTable } from "./ledger";
import { ordersTable } from "./orders";

export const simulationRuns = mysqlTable(
  "simulation_runs",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    /** 0 for a run from the command line, which belongs to no shop. */
    shopId: shopIdColumn(),
    /** Set for a flash sale. */
    skuKey: skuKeyColumn(),
    status: mysqlEnum("status", RUN_STATUSES).notNull(),
    /** Any server may set it. The one that runs the simulation reads it as it saves its progress. */
    stopRequested: boolean("stop_requested").notNull().default(false),
    actor: exactText("actor", 1024).$type<Actor>().notNull(),
    startedAtMs: timeColumn("started_at_ms").notNull(),
    plan: jsonText<Plan>("plan").notNull(),
    heats: jsonText<Heat[]>("heats").notNull(),
  },
  (table) => [index("by_shop").on(table.shopId, table.id), index("by_status").on(table.status)],
);

// The rival strategies' tables. They are empty between runs.
export const trialOrders = ordersTable("trial_orders");
export const trialLedger = ledgerTable("trial_ledger");

/** Has no CHECK, so that a strategy's own guard is all that stands between it and overselling. */
export const trialStock = mysqlTable(
  "trial_stock",
  { shopId: shopIdColumn(), skuKey: skuKeyColumn().notNull(), available: int("available").notNull() },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey] })],
);

/** A row per unit that `skip-locked` has moved out of `trial_stock`, ready to be claimed. */
export const trialUnits = mysqlTable(
  "trial_units",
  { shopId: shopIdColumn(), skuKey: skuKeyColumn().notNull(), unit: seqColumn("unit").notNull() },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey, table.unit] })],
);
