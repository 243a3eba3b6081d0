import { index, int, mysqlEnum, mysqlTable, primaryKey, unique, varchar } from "drizzle-orm/mysql-core";
import { ORDER_STATUSES, type PackedLine, type StepPlace, type StoredShipment } from "../../stock/records/order";
import { exactText, idColumn, jsonText, seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";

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
      /** The timeline, without one more index on the ledger. */
      steps: jsonText<StepPlace[]>("steps").notNull(),
      buyer: idColumn("buyer"),
      /** The sale that the order named. Each line has the one that it counts in. */
      saleId: idColumn("sale_id"),
      /** Set while the order is part of a checkout that has not been settled. */
      checkoutId: idColumn("checkout_id"),
      createdAtMs: timeColumn("created_at_ms").notNull(),
      /** 0 once paid or cancelled. */
      expiresAtMs: timeColumn("expires_at_ms").notNull(),
      /** 0 while held or paid. */
      closedAtMs: timeColumn("closed_at_ms").notNull(),
      channel: idColumn("channel"),
      note: varchar("note", { length: 500 }),
      /** Null for none, and in an order of format 1, whose shipments `withShipments` reads from the ledger. */
      shipments: jsonText<StoredShipment[]>("shipments"),
    },
    (table) => [
      primaryKey({ columns: [table.shopId, table.seq] }),
      unique("by_id").on(table.shopId, table.id),
      // Has holds in the order that they end, and paid, shipped and cancelled orders in the order that they came.
      // InnoDB would add `seq` anyway, but unless it is named MySQL sorts all remaining orders for every page.
      index("by_status").on(table.shopId, table.status, table.expiresAtMs, table.seq),
    ],
  );

export const orders = ordersTable("orders");

/** An index by channel, as a table, so that orders without one do not pay for it. */
export const orderChannels = mysqlTable(
  "order_channels",
  { shopId: shopIdColumn(), channel: idColumn("channel").notNull(), seq: seqColumn("seq").notNull() },
  (table) => [primaryKey({ columns: [table.shopId, table.channel, table.seq] })],
);

/** The queue for each SKU: a row for each order that waits for it, by the order's `seq`. Only the engine writes it. */
export const waitingLines = mysqlTable(
  "waiting_lines",
  {
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    seq: seqColumn("seq").notNull(),
    units: int("units").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey, table.seq] })],
);

/** The ids of applied writes that make no record of their own, such as stock changes and shipments. */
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

/** The orders whose `checkoutId` is set, so that the worker finds them without an index on all orders. */
export const unsettledParts = mysqlTable(
  "unsettled_parts",
  {
    shopId: shopIdColumn(),
    orderId: idColumn("order_id").notNull(),
    checkoutId: idColumn("checkout_id").notNull(),
    sinceMs: timeColumn("since_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.orderId] })],
);
