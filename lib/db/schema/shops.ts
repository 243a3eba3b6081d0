import { index, int, mysqlEnum, mysqlTable, smallint, varchar } from "drizzle-orm/mysql-core";
import { timeColumn } from "./columns";

const SHOP_KINDS = ["real", "demo", "simulation"] as const;
export type ShopKind = (typeof SHOP_KINDS)[number];

export const shops = mysqlTable(
  "shops",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    name: varchar("name", { length: 255 }).notNull(),
    kind: mysqlEnum("kind", SHOP_KINDS).notNull(),
    shard: smallint("shard", { unsigned: true }).notNull(),
    lowStockThreshold: int("low_stock_threshold").notNull().default(5),
    /** ISO 4217, of every cost. */
    currency: varchar("currency", { length: 3 }).notNull().default("USD"),
    createdAtMs: timeColumn("created_at_ms").notNull(),
  },
  (table) => [index("by_shard").on(table.shard)],
);
