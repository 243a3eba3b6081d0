import { format } from "mysql2/promise";
import type { Read } from "../../db/plain-mysql";

/** See the `checkpoints` table. */
export interface Checkpoint {
  position: string;
  token: string;
  recentTokens: string;
  rejected: string;
  lastSeq: number;
  lastAtMs: number;
  rebuiltAtMs: number;
}

const TOKEN_START_CHARACTERS = 12;
/** A caller whose token has been pushed out simply asks again, and is answered as a replay. */
const KEPT_CHARACTERS = 128 * TOKEN_START_CHARACTERS;
const REBUILD_MARK = "|";

// MySQL ends the transaction of a process that stalls while it holds the lock. Otherwise it waits eight hours.
const BEGIN = ["SET SESSION wait_timeout = 3", "START TRANSACTION"];
export const COMMIT = ["COMMIT", "SET SESSION wait_timeout = DEFAULT"];

type Row = [Buffer, Buffer, Buffer, Buffer, number, number, number];

/** Starts a transaction that has the shard to itself. */
export function lockCheckpoint(shard: number): Read<Checkpoint> {
  const select = `SELECT position, token, recent_tokens, rejected, last_seq, last_at_ms, rebuilt_at_ms
    FROM checkpoints WHERE shard = ${shard} FOR UPDATE`;
  return { statements: [...BEGIN, select], parse: (results) => checkpointOf((results[BEGIN.length] as Row[])[0]) };
}

function checkpointOf(row: Row | undefined): Checkpoint {
  if (!row) throw new Error("The shard has no checkpoint row.");
  const [position, token, recentTokens, rejected, lastSeq, lastAtMs, rebuiltAtMs] = row;
  return {
    position: `${position}`,
    token: `${token}`,
    recentTokens: `${recentTokens}`,
    rejected: `${rejected}`,
    lastSeq,
    lastAtMs,
    rebuiltAtMs,
  };
}

export function saveCheckpoint(shard: number, checkpoint: Checkpoint, statistics: object = {}): string {
  const columns = {
    position: checkpoint.position,
    token: checkpoint.token,
    recent_tokens: checkpoint.recentTokens.slice(-KEPT_CHARACTERS),
    rejected: checkpoint.rejected,
    last_seq: checkpoint.lastSeq,
    last_at_ms: checkpoint.lastAtMs,
    rebuilt_at_ms: checkpoint.rebuiltAtMs,
    ...statistics,
  };
  return format("UPDATE checkpoints SET ? WHERE shard = ?", [columns, shard]);
}

export function advance(checkpoint: Checkpoint, position: string, token: string): void {
  checkpoint.position = position;
  checkpoint.token = token;
  checkpoint.recentTokens += token.slice(0, TOKEN_START_CHARACTERS);
}

export function startHistory(checkpoint: Checkpoint, position: string, token: string): void {
  checkpoint.recentTokens += REBUILD_MARK;
  advance(checkpoint, position, token);
}

/** MySQL holds the log entry with this token, and all that led to it. */
export function holdsToken({ recentTokens }: Checkpoint, token: string): boolean {
  return recentTokens.includes(token.slice(0, TOKEN_START_CHARACTERS));
}

/** And Redis has not been found wrong since, so what it said at that token was not stale. */
export function vouchesForToken({ recentTokens }: Checkpoint, token: string): boolean {
  return recentTokens.includes(token.slice(0, TOKEN_START_CHARACTERS), recentTokens.lastIndexOf(REBUILD_MARK) + 1);
}

export function rejectionOf(token: string, call: number): string {
  return `${token}:${call}`;
}
