import { mysqlTable, tinyint } from "drizzle-orm/mysql-core";
import { exactText } from "./columns";

/** One row. Its id starts every Redis key, so that installations can share a Redis. */
export const installation = mysqlTable("installation", {
  singleton: tinyint("singleton").primaryKey(),
  id: exactText("id", 32).notNull(),
});
