import { int, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import { exactText, shopIdColumn, supplierColumn } from "./columns";

export const suppliers = mysqlTable(
  "suppliers",
  {
    shopId: shopIdColumn(),
    /** The `skuKey` of its name, so that another letter case makes no second supplier. */
    key: exactText("name_key", 3060).notNull(),
    /** As it was first spelt, and as `skus.supplier` has it. */
    name: supplierColumn("name").notNull(),
    leadTimeDays: int("lead_time_days"),
    /** Set once it has been renamed or merged: the supplier that its name, as deliveries have it, now stands for. */
    successor: supplierColumn("successor"),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.key] })],
);
