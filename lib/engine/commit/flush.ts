import type { PoolConnection } from "mysql2/promise";
import { both, read, refuseUnless, run, wasRefusedUnless } from "../../db/driver/plain-mysql";
import type { LogEntry } from "../protocol/log";
import { StoresDiffer } from "../records/kind";
import { type RebuildRequest, rebuild } from "../recover/rebuild";
import type { Shard } from "../shard";
import { blame, FailedFlushes, isBadEntry, writeUntilRefused } from "./bad-entry";
import { BEGIN, type Checkpoint, COMMIT, lockCheckpoint, type Statistics, saveCheckpoint } from "./checkpoint";
import { fitsOneFlush, followsOn, MAX_FLUSH_WEIGHT, readLog } from "./read-log";
import { type RowCaches, WriteSet } from "./write-set";

/** An entry that fails again and again would stop its shard for good. Nobody has been answered from it, so it can go. */
const MAX_FAILURES = 3;

export interface Flushed {
  checkpoint: Checkpoint;
  /** False where the log was too long for one transaction. */
  complete: boolean;
  steps: number;
}

/** What one of a shard's flushes leaves for the next, in one process. */
export class LastFlush {
  checkpoint?: Checkpoint;
  ms = 0;
  readonly rows: RowCaches = new Map();
  readonly failed = new FailedFlushes();
}

/**
 * Moves log entries into MySQL in one transaction, or rebuilds Redis if it turns out to be wrong. Where `own`, the
 * entries that this process has just made, follow straight on from the checkpoint, Redis need not be asked for them.
 */
export async function flush(
  shard: Shard,
  connection: PoolConnection,
  own: LogEntry[],
  last: LastFlush,
): Promise<Flushed> {
  let entries = fitsOneFlush(own) ? own : [];
  let complete = true;
  let writes = new WriteSet(entries, last.rows);
  const [checkpoint] = await read(connection, both(lockCheckpoint(shard.number), writes.stored));
  const { token } = checkpoint;
  const failures = last.failed.countAt(token);
  if (entries.length === 0 || !followsOn(checkpoint, entries) || failures > 0) {
    // After a failure, entries go one at a time, so that a good one is not given up with a bad one.
    const log = await readLog(shard, connection, checkpoint, failures > 0 ? 1 : MAX_FLUSH_WEIGHT);
    if ("cause" in log) return rebuildAndCommit(shard, connection, checkpoint, log);
    ({ entries, complete } = log);
    if (failures >= MAX_FAILURES && entries[0]) {
      shard.log.error({ shard: shard.number }, "MySQL does not commit an entry, so it is given up");
      checkpoint.rejected = blame(entries[0]);
      return rebuildAndCommit(shard, connection, checkpoint, { cause: "write_given_up" });
    }
    writes = new WriteSet(entries, last.rows);
    await read(connection, writes.stored);
  }

  try {
    if (!followsOn(checkpoint, entries)) throw new StoresDiffer("The log has a gap");
    writes.add(entries, checkpoint);
    const saving = entries.length > 0 ? saveCheckpoint(checkpoint, statisticsOf(entries, last)) : [];
    await run(connection, writes.statements(...saving, ...COMMIT));
    return { checkpoint, complete, steps: stepsIn(entries) };
  } catch (error) {
    if (!isBadEntry(error)) {
      last.failed.add(token, error);
      throw error;
    }
    shard.log.warn({ shard: shard.number, error: `${error}` }, "MySQL refused a flush");
    await run(connection, ["ROLLBACK"]);
    return flushAroundBadEntry(shard, connection);
  }
}

/**
 * Commits new orders without reading first: MySQL checks, under the same lock, that it holds the rows which they were
 * checked against. Undefined where the entries do not allow this or MySQL refuses, and then nothing has been written.
 */
export async function flushInOneTrip(
  shard: Shard,
  connection: PoolConnection,
  entries: LogEntry[],
  last: LastFlush,
): Promise<Flushed | undefined> {
  const from = last.checkpoint;
  if (!from || !fitsOneFlush(entries) || !followsOn(from, entries)) return undefined;
  const writes = new WriteSet(entries, last.rows);
  const conditions = writes.assume();
  if (!conditions) return undefined;
  try {
    const checkpoint = { ...from, clockResets: [] };
    writes.add(entries, checkpoint);
    const [lock = "", ...rest] = saveCheckpoint(checkpoint, statisticsOf(entries, last), from);
    const check = refuseUnless(["ROW_COUNT() = 1", ...conditions].join(" AND "));
    await run(connection, [...BEGIN, lock, check, ...rest, ...writes.statements(), ...COMMIT]);
    return { checkpoint, complete: true, steps: stepsIn(entries) };
  } catch (error) {
    if (!isBadEntry(error) && !wasRefusedUnless(error)) throw error;
    shard.failures.add("one_trip_flush", error, { shard: shard.number });
    await run(connection, ["ROLLBACK"]);
    return undefined;
  }
}

export function stepsIn(entries: LogEntry[]): number {
  return entries.reduce((sum, entry) => sum + entry.steps.length, 0);
}

export function statisticsOf(entries: LogEntry[], last: LastFlush): Statistics {
  return { flushedOperations: stepsIn(entries), flushMicroseconds: Math.round(last.ms * 1000) };
}

export async function reload(shard: Shard, connection: PoolConnection, request: RebuildRequest): Promise<Flushed> {
  const checkpoint = await read(connection, lockCheckpoint(shard.number));
  await shard.keyspace.refresh(connection);
  return rebuildAndCommit(shard, connection, checkpoint, request);
}

/** Commits the entries before the first that MySQL refuses, and rebuilds without it. The rest are sent again. */
async function flushAroundBadEntry(shard: Shard, connection: PoolConnection): Promise<Flushed> {
  const locked = await read(connection, lockCheckpoint(shard.number));
  const log = await readLog(shard, connection, locked);
  if ("cause" in log) return rebuildAndCommit(shard, connection, locked, log);
  const { checkpoint, cause } = await writeUntilRefused(connection, locked, log.entries);
  if (cause) return rebuildAndCommit(shard, connection, checkpoint, { cause });
  await run(connection, [...saveCheckpoint(checkpoint), ...COMMIT]);
  return { checkpoint, complete: log.complete, steps: 0 };
}

async function rebuildAndCommit(
  shard: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  request: RebuildRequest,
): Promise<Flushed> {
  await rebuild(shard, connection, checkpoint, request);
  await run(connection, [...saveCheckpoint(checkpoint), ...COMMIT]);
  return { checkpoint, complete: true, steps: 0 };
}
