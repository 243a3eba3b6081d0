import { customType, index, mysqlTable } from "drizzle-orm/mysql-core";
import { exactText, timeColumn } from "./columns";

const bytesColumn = customType<{ data: Buffer }>({ dataType: () => "mediumblob" });

/** The outcomes of RabbitMQ messages that the engine would not give again by itself. */
export const queueOutcomes = mysqlTable(
  "queue_outcomes",
  {
    /** The fingerprint of the whole command, with its shop and `messageId`. */
    digest: exactText("digest", 12).primaryKey(),
    atMs: timeColumn("at_ms").notNull(),
    /** JSON, gzipped if it is long. Null for a command that succeeded. */
    refusal: bytesColumn("refusal"),
  },
  (table) => [index("by_time").on(table.atMs)],
);
