import { format } from "mysql2/promise";
import type { Read } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { NotOwner } from "../../db/placement/owners";
import { clockResets } from "../../db/schema/ledger";
import { checkpoints } from "../../db/schema/shards";
import { HEALTH_CAUSES } from "../../stock/installation/health";
import { FORMAT } from "../protocol/keys";

const STATE = [
  "format",
  "position",
  "loadPosition",
  "token",
  "recentTokens",
  "rejected",
  "lastSeq",
  "lastAtMs",
  "rebuiltAtMs",
  "isLeaving",
] as const;
/** For the Sync page. */
const STATISTICS = ["flushedOperations", "flushMicroseconds"] as const;
const COLUMNS = selection(checkpoints, ["shard", ...STATE]);

/** See the `checkpoints` table. `clockResets` are those that have not been saved yet. */
export type Checkpoint = ReturnType<typeof COLUMNS.parse> & { clockResets: number[] };

/** The token with which a shard comes to another database. No entry follows on from it. */
export const MOVED_TOKEN = "moved";

const TOKEN_START_CHARACTERS = 12;
/** A caller whose token has been pushed out simply asks again, and is answered as a replay. */
const KEPT_CHARACTERS = 128 * TOKEN_START_CHARACTERS;
const REBUILD_MARK = "|";
/** A clock that falls by less, as between two machines, is held still until it has caught up. */
const CLOCK_SLACK_MS = 2_000;

// MySQL ends the transaction of a process that stalls while it holds the lock. Otherwise it waits eight hours.
export const BEGIN = ["SET SESSION wait_timeout = 3", "START TRANSACTION"];
const USUAL_WAIT = "SET SESSION wait_timeout = DEFAULT";
export const COMMIT = ["COMMIT", USUAL_WAIT];
export const ROLLBACK = ["ROLLBACK", USUAL_WAIT];

/** Starts a transaction that has the shards to itself. */
export function lockCheckpoints(shards: number[]): Read<Checkpoint[]> {
  return {
    statements: [...BEGIN, `SELECT ${COLUMNS.sql} FROM checkpoints WHERE shard IN (${shards}) FOR UPDATE`],
    parse(results) {
      const rows = results[BEGIN.length] as unknown[][];
      if (rows.length < shards.length) throw new NotOwner(shards);
      const locked = rows.map((row) => ({ ...COLUMNS.parse(row), clockResets: [] }));
      // This server would drop the fields that it does not know.
      if (locked.some(({ format }) => format > FORMAT)) throw new Error(HEALTH_CAUSES.newer_format);
      return locked;
    },
  };
}

export function lockCheckpoint(shard: number): Read<Checkpoint> {
  const { statements, parse } = lockCheckpoints([shard]);
  return { statements, parse: (results) => parse(results)[0] as Checkpoint };
}

export type Statistics = Pick<typeof checkpoints.$inferSelect, (typeof STATISTICS)[number]>;

/** The first statement is the update. With `onlyFrom`, it changes no row unless the checkpoint is still that one. */
export function saveCheckpoint(checkpoint: Checkpoint, statistics?: Statistics, onlyFrom?: Checkpoint): string[] {
  const values = { ...checkpoint, ...statistics };
  const fields = statistics ? [...STATE, ...STATISTICS] : STATE;
  const columns = Object.fromEntries(fields.map((field) => [checkpoints[field].name, values[field]]));
  const where = onlyFrom ? COLUMNS.equals(onlyFrom) : `shard = ${checkpoint.shard}`;
  return [`${format("UPDATE checkpoints SET ?", [columns])} WHERE ${where}`, ...saveClockResets([checkpoint])];
}

/** In one statement, for a transaction that has them locked. */
export function saveCheckpoints(locked: (Checkpoint & Statistics)[]): string[] {
  return [...insertRows(checkpoints, locked, { replacing: [...STATE, ...STATISTICS] }), ...saveClockResets(locked)];
}

function saveClockResets(all: Checkpoint[]): string[] {
  return insertRows(
    clockResets,
    all.flatMap(({ shard, clockResets }) => clockResets.map((seq) => ({ shard, seq }))),
  );
}

/** Gives a step `count` numbers in the ledger, and its time. */
export function takeSeqs(checkpoint: Checkpoint, count: number, clockMs: number): { seq: number; atMs: number } {
  const seq = checkpoint.lastSeq + 1;
  const wasSetBack = clockMs < checkpoint.lastAtMs - CLOCK_SLACK_MS;
  if (wasSetBack) checkpoint.clockResets = [...checkpoint.clockResets, seq];
  checkpoint.lastAtMs = wasSetBack ? clockMs : Math.max(checkpoint.lastAtMs, clockMs);
  checkpoint.lastSeq += count;
  return { seq, atMs: checkpoint.lastAtMs };
}

export function advance(checkpoint: Checkpoint, position: number, token: string): void {
  checkpoint.position = position;
  checkpoint.token = token;
  checkpoint.recentTokens = (checkpoint.recentTokens + token.slice(0, TOKEN_START_CHARACTERS)).slice(-KEPT_CHARACTERS);
}

export function startHistory(checkpoint: Checkpoint, position: number, token: string): void {
  checkpoint.format = FORMAT;
  checkpoint.loadPosition = position;
  checkpoint.recentTokens += REBUILD_MARK;
  advance(checkpoint, position, token);
}

/** MySQL holds the log entry with this token, and all that led to it. */
export function holdsToken({ recentTokens }: Checkpoint, token: string): boolean {
  return recentTokens.includes(token.slice(0, TOKEN_START_CHARACTERS));
}

/** And Redis has not been found wrong since, so what it said at that token was not stale. */
export function holdsTokenSinceRebuild({ recentTokens }: Checkpoint, token: string): boolean {
  return recentTokens.includes(token.slice(0, TOKEN_START_CHARACTERS), recentTokens.lastIndexOf(REBUILD_MARK) + 1);
}

export function rejectionOf(token: string, call: number): string {
  return `${token}:${call}`;
}
