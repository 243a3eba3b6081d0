import { boolean, mysqlEnum, mysqlTable, tinyint } from "drizzle-orm/mysql-core";
import { COPY_ORIGINS } from "../../stock/installation/liveness";
import { HOME } from "../../stock/installation/shards";
import { exactText, timeColumn } from "./columns";

/** One row in each database. Its id starts every Redis key, so that installations can share a Redis. */
export const installation = mysqlTable("installation", {
  singleton: tinyint("singleton").primaryKey(),
  id: exactText("id", 32).notNull(),
  /** What the installation calls this database. */
  database: exactText("database_name", 32).notNull().default(HOME),
  /** In a further database: where it and home were when they last met. A copy of home has the same id as the original. */
  ownAddress: exactText("own_address", 36),
  homeAddress: exactText("home_address", 36),
});

/** One row: whether this installation may speak to the outside, and where its database lived when that was settled. */
export const liveness = mysqlTable("liveness", {
  singleton: tinyint("singleton").primaryKey(),
  isLive: boolean("is_live").notNull(),
  /** Null in an installation that has never been taken for a copy. */
  origin: mysqlEnum("origin", COPY_ORIGINS),
  /** Of the backup that it was restored from. */
  takenAtMs: timeColumn("taken_at_ms"),
  /** Random, and new whenever it is made live. */
  claim: exactText("claim", 16).notNull(),
  // Fingerprints: see `Home`.
  database: exactText("home_database", 12).notNull(),
  server: exactText("home_server", 12).notNull(),
  host: exactText("home_host", 12).notNull(),
  files: exactText("home_files", 12).notNull(),
});

export type LivenessRow = typeof liveness.$inferSelect;
