import { boolean, int, mysqlEnum, mysqlTable, unique, varchar } from "drizzle-orm/mysql-core";
import { MAX_URL_CHARACTERS } from "../../stock/limits";
import type { EventType } from "../../stock/records/events";
import type { Actor } from "../../stock/records/ledger";
import { ACCESS_LOSSES, type Attempt } from "../../stock/views/webhooks";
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
    /** `key:` or `user:` and the id of whoever made it, or has taken it over. Null where 0.2.0 left no trace. */
    holder: exactText("holder", 72),
    holderActor: exactText("holder_actor", 400).$type<Actor>(),
    /** Pauses it. Apart from `isPaused`, so that no delivery's outcome can undo it. */
    accessLost: mysqlEnum("access_lost", ACCESS_LOSSES),
    /** Not hashed, since it signs. */
    secret: exactText("secret", 64).notNull(),
    /** Of the request that made the secret, which alone may be shown it again. */
    fingerprint: exactText("fingerprint", 12).notNull(),
    /** Who was shown the secret, as in `holder`, and whether they have lost access since. */
    secretHolder: exactText("secret_holder", 72),
    isSecretExposed: boolean("is_secret_exposed").notNull().default(false),
    oldSecret: exactText("old_secret", 64),
    oldSecretEndsAtMs: timeColumn("old_secret_ends_at_ms").notNull().default(0),
    /** All up to here is confirmed, or not wanted. */
    cursor: seqColumn("last_cursor").notNull(),
    /** The last event of the batch that was last sent and not confirmed, so that a retry is the same message. */
    batchEnd: seqColumn("batch_end").notNull().default(0),
    /** In a row. */
    failures: int("failures").notNull().default(0),
    /** The sum of the waits after those failures. */
    waitedMs: int("waited_ms").notNull().default(0),
    dueAtMs: timeColumn("due_at_ms").notNull().default(0),
    isPaused: boolean("is_paused").notNull().default(false),
    attempts: jsonText<Attempt[]>("attempts").notNull(),
  },
  (table) => [unique("by_id").on(table.shopId, table.id)],
);

export type WebhookRow = typeof webhooks.$inferSelect;
