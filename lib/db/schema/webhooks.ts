import { boolean, int, mysqlTable, unique, varchar } from "drizzle-orm/mysql-core";
import type { EventType } from "../../stock/events";
import { MAX_URL_CHARACTERS } from "../../stock/limits";
import type { Attempt } from "../../stock/views/webhooks";
import { exactText, idColumn, jsonText, seqColumn, shopIdColumn, timeColumn } from "./columns";

export const webhooks = mysqlTable(
  "webhooks",
  {
    /** Random. It tells a webhook from a later one of the same id, and its messages from another installation's. */
    key: exactText("webhook_key", 16).primaryKey(),
    shopId: shopIdColumn(),
    id: idColumn("id").notNull(),
    url: varchar("url", { length: MAX_URL_CHARACTERS }).notNull(),
    types: jsonText<EventType[]>("types"),
    createdAtMs: timeColumn("created_at_ms").notNull(),
    /** Not hashed, since it signs. */
    secret: exactText("secret", 64).notNull(),
    /** Of the request that made the secret, which alone may be shown it again. */
    fingerprint: exactText("fingerprint", 12).notNull(),
    oldSecret: exactText("old_secret", 64),
    oldSecretEndsAtMs: timeColumn("old_secret_ends_at_ms").notNull().default(0),
    /** All up to here is confirmed, or not wanted. */
    cursor: seqColumn("last_cursor").notNull(),
    /** The last event of the batch that was last sent and not confirmed, so that a retry is the same message. */
    batchEnd: seqColumn("batch_end").notNull().default(0),
    /** In a row. */
    failures: int("failures").notNull().default(0),
    dueAtMs: timeColumn("due_at_ms").notNull().default(0),
    isPaused: boolean("is_paused").notNull().default(false),
    attempts: jsonText<Attempt[]>("attempts").notNull(),
  },
  (table) => [unique("by_id").on(table.shopId, table.id)],
);

export type WebhookRow = typeof webhooks.$inferSelect;
