import { mysqlTable, tinyint } from "drizzle-orm/mysql-core";
import { seqColumn } from "./columns";

/** One row, which the health check changes to learn whether MySQL commits. */
export const healthChecks = mysqlTable("health_checks", {
  singleton: tinyint("singleton").primaryKey(),
  checks: seqColumn("checks").notNull(),
});
