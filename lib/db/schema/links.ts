// One-time links. Only a digest of each token is kept, so a copy of the database opens nothing.
import { index, int, mysqlEnum, mysqlTable, unique, varchar } from "drizzle-orm/mysql-core";
import { ROLES } from "../../stock/access/membership";
import { exactText, shopIdColumn, timeColumn } from "./columns";

export const invitations = mysqlTable(
  "invitations",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    shopId: shopIdColumn(),
    digest: exactText("digest", 64).notNull(),
    /** Who it is meant for, as a reminder to the owners. */
    name: varchar("name", { length: 255 }).notNull(),
    role: mysqlEnum("role", ROLES).notNull(),
    invitedBy: exactText("invited_by", 64).notNull(),
    usedBy: exactText("used_by", 64),
    /** 0 once revoked. The row stays, so that whoever opens the link can be told. */
    expiresAtMs: timeColumn("expires_at_ms").notNull(),
  },
  (table) => [unique("by_digest").on(table.digest), index("by_shop").on(table.shopId)],
);

/** At most one for each person: a new link ends the last. */
export const signInLinks = mysqlTable("sign_in_links", {
  userId: exactText("user_id", 64).primaryKey(),
  digest: exactText("digest", 64).notNull().unique(),
  expiresAtMs: timeColumn("expires_at_ms").notNull(),
});
