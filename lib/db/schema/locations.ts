import { mysqlTable } from "drizzle-orm/mysql-core";
import type { StoredLocation } from "../../stock/records/location";
import { jsonText, seqColumn, shopIdColumn } from "./columns";

/** A shop with no row has `FIRST_LOCATIONS`. Only the engine writes it. */
export const shopLocations = mysqlTable("shop_locations", {
  shopId: shopIdColumn().primaryKey(),
  version: seqColumn("version").notNull(),
  /** In shipping order, and then the deleted ones. */
  list: jsonText<StoredLocation[]>("list").notNull(),
});
