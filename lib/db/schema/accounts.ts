import {
  boolean,
  datetime,
  index,
  int,
  mysqlEnum,
  mysqlTable,
  primaryKey,
  text,
  tinyint,
  varchar,
} from "drizzle-orm/mysql-core";
import { ROLES } from "../../stock/access/membership";
import { exactText, shopIdColumn, timeColumn } from "./columns";

const recordId = (name: string) => exactText(name, 64);
const moment = (name: string) => datetime(name, { fsp: 3 });
const stamps = () => ({ createdAt: moment("created_at").notNull(), updatedAt: moment("updated_at").notNull() });

// The first four tables have the shape that better-auth expects.

export const users = mysqlTable("users", {
  id: recordId("id").primaryKey(),
  name: varchar("name", { length: 255 }).notNull(),
  /** In lower case. */
  email: exactText("email", 255).notNull().unique(),
  emailVerified: boolean("email_verified").notNull().default(false),
  image: text("image"),
  /** Stockade's own column. Such an account has no session, and gets none. */
  disabled: boolean("disabled").notNull().default(false),
  ...stamps(),
});

const userId = () =>
  recordId("user_id")
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

export const sessions = mysqlTable("sessions", {
  id: recordId("id").primaryKey(),
  token: exactText("token", 255).notNull().unique(),
  userId: userId(),
  expiresAt: moment("expires_at").notNull(),
  ipAddress: text("ip_address"),
  userAgent: text("user_agent"),
  ...stamps(),
});

export const accounts = mysqlTable("accounts", {
  id: recordId("id").primaryKey(),
  accountId: recordId("account_id").notNull(),
  providerId: varchar("provider_id", { length: 64 }).notNull(),
  userId: userId(),
  password: text("password"),
  accessToken: text("access_token"),
  refreshToken: text("refresh_token"),
  idToken: text("id_token"),
  accessTokenExpiresAt: moment("access_token_expires_at"),
  refreshTokenExpiresAt: moment("refresh_token_expires_at"),
  scope: text("scope"),
  ...stamps(),
});

export const verifications = mysqlTable(
  "verifications",
  {
    id: recordId("id").primaryKey(),
    identifier: exactText("identifier", 255).notNull(),
    value: text("value").notNull(),
    expiresAt: moment("expires_at").notNull(),
    ...stamps(),
  },
  (table) => [index("by_identifier").on(table.identifier)],
);

/** One row, so that every server signs cookies alike and only one person can become the installation's owner. */
export const authSettings = mysqlTable("auth_settings", {
  singleton: tinyint("singleton").primaryKey(),
  secret: exactText("secret", 64).notNull(),
  ownerId: recordId("owner_id"),
});

/** In MySQL, so that the count holds across servers and through a wipe of Redis. */
export const passwordAttempts = mysqlTable("password_attempts", {
  /** A hash of the address, account or browser that is counted. */
  subject: exactText("subject", 64).primaryKey(),
  attempts: int("attempts").notNull(),
  resetsAtMs: timeColumn("resets_at_ms").notNull(),
});

/** Which browsers have signed in to which account, by a digest of their cookie. */
export const knownBrowsers = mysqlTable(
  "known_browsers",
  { userId: userId(), digest: exactText("digest", 64).notNull() },
  (table) => [primaryKey({ columns: [table.userId, table.digest] })],
);

export const members = mysqlTable(
  "members",
  {
    shopId: shopIdColumn(),
    userId: userId(),
    role: mysqlEnum("role", ROLES).notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.userId] })],
);
