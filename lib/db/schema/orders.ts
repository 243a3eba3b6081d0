import { index, int, mysqlEnum, mysqlTable, primaryKey, unique } from "drizzle-orm/mysql-core";
import { ORDER_STATUSES, type PackedLine } from "../../stock/order";
import { exactText, idColumn, jsonText, seqColumn, shopIdColumn, timeColumn } from "./columns";

/** A function of the name, so that the simulator's rival strategies can write the very same rows elsewhere. */
export const ordersTable = (name: string) =>
  mysqlTable(
    name,
    {
      shopId: shopIdColumn(),
      /** Rises with time, so that inserts append whatever ids callers choose. */
      seq: seqColumn("seq").notNull(),
      id: idColumn("id").notNull(),
      status: mysqlEnum("status", ORDER_STATUSES).notNull(),
      version: int("version", { unsigned: true }).notNull(),
      /** Of the request that placed it. Empty for an order that was cancelled before it arrived. */
      fingerprint: exactText("fingerprint", 16).notNull(),
      lines: jsonText<PackedLine[]>("lines").notNull(),
      /** The `stepSeq` of each of its ledger steps: the timeline, without one more index on the ledger. */
      steps: jsonText<number[]>("steps").notNull(),
      buyer: idColumn("buyer"),
      saleId: idColumn("sale_id"),
      /** Set while the order is part of a checkout that has not been settled. */
      checkoutId: idColumn("checkout_id"),
      createdAtMs: timeColumn("created_at_ms").notNull(),
      /** 0 once paid or cancelled. */
      expiresAtMs: timeColumn("expires_at_ms").notNull(),
      /** 0 while held or paid. */
      closedAtMs: timeColumn("closed_at_ms").notNull(),
    },
    (table) => [
      primaryKey({ columns: [table.shopId, table.seq] }),
      unique("by_id").on(table.shopId, table.id),
      // InnoDB would add `seq` anyway, but unless it is named MySQL sorts all remaining orders for every page.
      index("by_status").on(table.shopId, table.status, table.closedAtMs, table.seq),
    ],
  );

export const orders = ordersTable("orders");

/** Applied ids other than orders' own: stock changes, shipments, returns and part cancellations. */
export const operations = mysqlTable(
  "operations",
  {
    shopId: shopIdColumn(),
    key: exactText("operation_key", 1056).notNull(),
    fingerprint: exactText("fingerprint", 16).notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.key] })],
);

/** Written once: the first writer decides a checkout's outcome for good. */
export const checkouts = mysqlTable("checkouts", {
  id: idColumn("id").primaryKey(),
  outcome: mysqlEnum("outcome", ["confirmed", "aborted"]).notNull(),
  /** Empty where the worker aborted it for a coordinator that died. */
  fingerprint: exactText("fingerprint", 16).notNull(),
  decidedAtMs: timeColumn("decided_at_ms").notNull(),
});
