import { index, int, mysqlEnum, mysqlTable, unique, varchar } from "drizzle-orm/mysql-core";
import { KEY_ACCESS, MAX_KEY_NAME_CHARACTERS } from "../../stock/access/api-key";
import { exactText, timeColumn } from "./columns";

/** Rows are only added and revoked, so two counts tell a server whether its copy is current. */
export const apiKeys = mysqlTable(
  "api_keys",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    /** Null for a platform key. */
    shopId: int("shop_id", { unsigned: true }),
    name: varchar("name", { length: MAX_KEY_NAME_CHARACTERS }).notNull(),
    access: mysqlEnum("access", KEY_ACCESS).notNull(),
    digest: exactText("digest", 64).notNull(),
    ending: exactText("ending", 4).notNull(),
    createdAtMs: timeColumn("created_at_ms").notNull(),
    revokedAtMs: timeColumn("revoked_at_ms"),
  },
  (table) => [unique("by_digest").on(table.digest), index("by_shop").on(table.shopId)],
);
