import { index, mysqlEnum, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import { DELIVERY_STATUSES, type DeliveryRecord } from "../../stock/records/delivery";
import { idColumn, jsonText, seqColumn, shopIdColumn } from "./columns";

/** Purchase orders and transfers, once sent. Only the engine writes them. */
export const deliveries = mysqlTable(
  "deliveries",
  {
    shopId: shopIdColumn(),
    id: idColumn("id").notNull(),
    /** Of the step header that sent it. */
    seq: seqColumn("seq").notNull(),
    /** The record's, for the index. */
    status: mysqlEnum("status", DELIVERY_STATUSES).notNull(),
    record: jsonText<DeliveryRecord>("record").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.id] }),
    index("by_status").on(table.shopId, table.status, table.seq),
  ],
);
