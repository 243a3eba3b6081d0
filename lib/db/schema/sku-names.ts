import { mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import { shopIdColumn, skuKeyColumn } from "./columns";

/**
 * A code finds the SKU whose key is its `skuKey`, unless it has a row here. Only the engine writes it, and it is what
 * the SKUs' codes and aliases come to.
 */
export const skuNames = mysqlTable(
  "sku_names",
  {
    shopId: shopIdColumn(),
    name: skuKeyColumn("name_key").notNull(),
    /** Null where the SKU with that key has given up the code, and no other has taken it. */
    skuKey: skuKeyColumn(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.name] })],
);
