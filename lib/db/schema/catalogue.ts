import { sql } from "drizzle-orm";
import { boolean, check, index, int, mysqlTable, primaryKey, varchar } from "drizzle-orm/mysql-core";
import { exactText, seqColumn, shopIdColumn, skuKeyColumn } from "./columns";

/** A product has no numbers of its own, and counts as archived when all its SKUs are. */
export const products = mysqlTable(
  "products",
  {
    shopId: shopIdColumn(),
    id: exactText("id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.id] }), index("by_name").on(table.shopId, table.name)],
);

/** Services may edit `name` and `lowStockThreshold`. Only the engine writes the other columns. */
export const skus = mysqlTable(
  "skus",
  {
    shopId: shopIdColumn(),
    key: skuKeyColumn().notNull(),
    code: varchar("code", { length: 128 }).notNull(),
    productId: exactText("product_id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
    /** Null follows the shop's default. */
    lowStockThreshold: int("low_stock_threshold"),
    actual: int("actual").notNull(),
    available: int("available").notNull(),
    held: int("held").notNull(),
    archived: boolean("archived").notNull(),
    version: seqColumn("version").notNull(),
    /** The ledger row that created it, which also orders a product's SKUs as they were typed. */
    firstSeq: seqColumn("first_seq").notNull(),
    lastSeq: seqColumn("last_seq").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.key] }),
    index("by_product").on(table.shopId, table.productId, table.firstSeq),
    check("never_oversold", sql`0 <= available AND available <= actual`),
  ],
);
