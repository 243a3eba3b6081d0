import { index, int, mysqlEnum, mysqlTable, smallint, varchar } from "drizzle-orm/mysql-core";
import { timeColumn } from "./columns";

const SHOP_KINDS = ["real", "demo", "simulation"] as const;
export type ShopKind = (typeof SHOP_KINDS)[number];

/** What never changes, and so can stand in both tables. */
const lasting = () => ({
  kind: mysqlEnum("kind", SHOP_KINDS).notNull(),
  shard: smallint("shard", { unsigned: true }).notNull(),
  createdAtMs: timeColumn("created_at_ms").notNull(),
});

/** Every shop of the installation. It has the names, so that listing a person's shops needs no other database. */
export const shopDirectory = mysqlTable(
  "shop_directory",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    name: varchar("name", { length: 255 }).notNull(),
    ...lasting(),
    /** Making and deleting a shop take steps in two databases. This says what one that was cut short was doing. */
    state: mysqlEnum("state", ["opening", "open", "closing"]).notNull().default("open"),
    stateAtMs: timeColumn("state_at_ms").notNull().default(0),
  },
  (table) => [index("by_state").on(table.state)],
);

/** A shop's own row, which lives with its shard. */
export const shops = mysqlTable(
  "shops",
  {
    id: int("id", { unsigned: true }).primaryKey(),
    ...lasting(),
    lowStockThreshold: int("low_stock_threshold").notNull().default(5),
    /** ISO 4217, of every cost. */
    currency: varchar("currency", { length: 3 }).notNull().default("USD"),
  },
  (table) => [index("by_shard").on(table.shard)],
);
