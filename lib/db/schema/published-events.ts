import { mysqlTable } from "drizzle-orm/mysql-core";
import { seqColumn, shopIdColumn } from "./columns";

/** The cursor of each shop's last event that RabbitMQ has confirmed. */
export const publishedEvents = mysqlTable("published_events", {
  shopId: shopIdColumn().primaryKey(),
  cursor: seqColumn("last_cursor").notNull(),
});
