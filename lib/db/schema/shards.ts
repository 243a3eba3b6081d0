import { boolean, int, mysqlEnum, mysqlTable, primaryKey, smallint } from "drizzle-orm/mysql-core";
import { REBUILD_CAUSES } from "../../stock/installation/audit";
import { exactText, jsonText, seqColumn, timeColumn } from "./columns";

/**
 * How much of a shard's redo log MySQL holds. Whoever flushes or rebuilds the shard locks this row first. Only the
 * database that owns the shard has it, so no other can commit an entry.
 */
export const checkpoints = mysqlTable("checkpoints", {
  shard: smallint("shard", { unsigned: true }).primaryKey(),
  /** Of the shard's records and log. A newer server raises it as it first loads the shard. */
  format: smallint("format", { unsigned: true }).notNull().default(1),
  /** The position and token of the last entry written. The token is empty until the first load. */
  position: seqColumn("log_position").notNull().default(0),
  /** The position at which Redis was last loaded. */
  loadPosition: seqColumn("load_position").notNull().default(0),
  token: exactText("token", 40).notNull().default(""),
  /** The starts of the latest tokens, which tell any process whether what Redis told it has been committed. */
  recentTokens: exactText("recent_tokens", 4096).notNull().default(""),
  /** The token and index of the last operation that MySQL rejected, so that its caller stops retrying. */
  rejected: exactText("rejected", 64).notNull().default(""),
  lastSeq: seqColumn("last_seq").notNull().default(0),
  lastAtMs: timeColumn("last_at_ms").notNull().default(0),
  rebuiltAtMs: timeColumn("rebuilt_at_ms").notNull().default(0),
  flushedOperations: int("flushed_operations").notNull().default(0),
  /** How long the flush before the last took: a transaction cannot record its own commit. */
  flushMicroseconds: int("flush_microseconds").notNull().default(0),
  /** While it is set, each flush adds a row to `moveChanges`. */
  isLeaving: boolean("is_leaving").notNull().default(false),
});

export const rebuilds = mysqlTable(
  "rebuilds",
  {
    shard: smallint("shard", { unsigned: true }).notNull(),
    atMs: timeColumn("at_ms").notNull(),
    cause: mysqlEnum("cause", REBUILD_CAUSES).notNull(),
    durationMs: int("duration_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shard, table.atMs] })],
);

/** What a database needs to take a shard over, once the owner has given it up in this epoch. */
interface Arrival {
  epoch: number;
  checkpoint: typeof checkpoints.$inferSelect;
}

/**
 * Who owns each shard, as far as this database knows. Where it names itself, it does. Only the owner starts a new epoch,
 * so of two rows that differ, the one with the later epoch is right.
 */
export const shardOwners = mysqlTable("shard_owners", {
  shard: smallint("shard", { unsigned: true }).primaryKey(),
  database: exactText("database_name", 32).notNull(),
  epoch: int("epoch", { unsigned: true }).notNull().default(0),
  /** In the owner, from the start of a move until its hand-over. */
  movingTo: exactText("moving_to", 32),
  arrival: jsonText<Arrival>("arrival"),
  /** It may have rows of the shard without owning it: on their way in, or left behind. */
  hasCopy: boolean("has_copy").notNull().default(false),
});

/** The rows that flushes have written since a move began, in the tables that are too long to compare again. */
export const moveChanges = mysqlTable(
  "move_changes",
  {
    shard: smallint("shard", { unsigned: true }).notNull(),
    seq: seqColumn("seq").notNull(),
    /** By table: each row's values in the columns that `SHARD_TABLES` names. */
    rows: jsonText<Record<string, (string | number)[][]>>("changed_rows").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shard, table.seq] })],
);
