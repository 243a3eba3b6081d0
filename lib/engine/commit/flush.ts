import type { PoolConnection } from "mysql2/promise";
import { both, isRejection, read, refuseUnless, run, wasRefusedUnless } from "../../db/driver/plain-mysql";
import type { LogEntry } from "../protocol/log";
import { StoresDiffer } from "../records/kind";
import { type RebuildRequest, rebuild } from "../recover/rebuild";
import type { Shard } from "../shard";
import {
  BEGIN,
  type Checkpoint,
  COMMIT,
  lockCheckpoint,
  rejectionOf,
  type Statistics,
  saveCheckpoint,
} from "./checkpoint";
import { blame, type FailedFlushes } from "./give-up";
import { fitsOneFlush, followsOn, readLog } from "./read-log";
import { type Memories, WriteSet } from "./write-set";

export interface Flushed {
  checkpoint: Checkpoint;
  /** False where the log was too long for one transaction. */
  complete: boolean;
  steps: number;
}

/** What one of a shard's flushes leaves for the next, in one process. */
export interface Hindsight {
  checkpoint?: Checkpoint;
  ms: number;
  memories: Memories;
  failed: FailedFlushes;
}

/**
 * Moves log entries into MySQL in one transaction, or rebuilds Redis if it turns out to be wrong. Where `own`, the
 * entries that this process has just made, follow straight on from the checkpoint, Redis need not be asked for them.
 */
export async function flush(
  shard: Shard,
  connection: PoolConnection,
  own: LogEntry[],
  last: Hindsight,
): Promise<Flushed> {
  let entries = fitsOneFlush(own) ? own : [];
  let complete = true;
  let writes = new WriteSet(entries, last.memories);
  const [checkpoint] = await read(connection, both(lockCheckpoint(shard.number), writes.stored));
  const { token } = checkpoint;
  const verdict = last.failed.verdictAt(checkpoint);
  if (entries.length === 0 || !followsOn(checkpoint, entries) || verdict !== "go_on") {
    const log = await readLog(shard, connection, checkpoint, verdict === "go_on" ? undefined : 1);
    if ("cause" in log) return rebuildAndCommit(shard, connection, checkpoint, log);
    ({ entries, complete } = log);
    if (verdict === "give_up" && entries[0]) {
      shard.log.error({ shard: shard.number }, "MySQL does not commit an entry, so it is given up");
      checkpoint.rejected = blame(entries[0]);
      return rebuildAndCommit(shard, connection, checkpoint, { cause: "write_given_up" });
    }
    writes = new WriteSet(entries, last.memories);
    await read(connection, writes.stored);
  }

  try {
    if (!followsOn(checkpoint, entries)) throw new StoresDiffer("The log has a gap");
    writes.add(entries, checkpoint);
    const saving = entries.length > 0 ? saveCheckpoint(checkpoint, statisticsOf(entries, last)) : [];
    await run(connection, writes.statements(...saving, ...COMMIT));
    return { checkpoint, complete, steps: stepsIn(entries) };
  } catch (error) {
    if (!isRefused(error)) {
      last.failed.add({ token }, error);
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
  last: Hindsight,
): Promise<Flushed | undefined> {
  const from = last.checkpoint;
  if (!from || !fitsOneFlush(entries) || !followsOn(from, entries)) return undefined;
  const writes = new WriteSet(entries, last.memories);
  const conditions = writes.guess();
  if (!conditions) return undefined;
  try {
    const checkpoint = { ...from, clockResets: [] };
    writes.add(entries, checkpoint);
    const [lock = "", ...rest] = saveCheckpoint(checkpoint, statisticsOf(entries, last), from);
    const check = refuseUnless(["ROW_COUNT() = 1", ...conditions].join(" AND "));
    await run(connection, [...BEGIN, lock, check, ...rest, ...writes.statements(), ...COMMIT]);
    return { checkpoint, complete: true, steps: stepsIn(entries) };
  } catch (error) {
    if (!isRefused(error) && !wasRefusedUnless(error)) throw error;
    shard.failures.add("one_trip_flush", error, { shard: shard.number });
    await run(connection, ["ROLLBACK"]);
    return undefined;
  }
}

export function stepsIn(entries: LogEntry[]): number {
  return entries.reduce((sum, entry) => sum + entry.steps.length, 0);
}

export function statisticsOf(entries: LogEntry[], last: Hindsight): Statistics {
  return { flushedOperations: stepsIn(entries), flushMicroseconds: Math.round(last.ms * 1000) };
}

export async function reload(shard: Shard, connection: PoolConnection, request: RebuildRequest): Promise<Flushed> {
  const checkpoint = await read(connection, lockCheckpoint(shard.number));
  await shard.keyspace.refresh(connection);
  return rebuildAndCommit(shard, connection, checkpoint, request);
}

/** Commits the entries before the first that MySQL refuses, and rebuilds without it. The rest are sent again. */
async function flushAroundBadEntry(shard: Shard, connection: PoolConnection): Promise<Flushed> {
  let checkpoint = await read(connection, lockCheckpoint(shard.number));
  const log = await readLog(shard, connection, checkpoint);
  if ("cause" in log) return rebuildAndCommit(shard, connection, checkpoint, log);

  for (const entry of log.entries) {
    await run(connection, ["SAVEPOINT entry"]);
    const next = { ...checkpoint };
    const error = followsOn(next, [entry]) ? await tryWriting(connection, next, entry) : new StoresDiffer();
    if (error === undefined) {
      checkpoint = next;
      continue;
    }
    await run(connection, ["ROLLBACK TO entry"]);
    if (!isCurable(error)) checkpoint.rejected = await findRejected(connection, checkpoint, entry);
    const cause = isCurable(error) ? "numbers_differ" : "write_rejected";
    return rebuildAndCommit(shard, connection, checkpoint, { cause });
  }
  await run(connection, [...saveCheckpoint(checkpoint), ...COMMIT]);
  return { checkpoint, complete: log.complete, steps: 0 };
}

/** Writes the entry a step at a time, to name the operation that MySQL will never take. */
async function findRejected(connection: PoolConnection, checkpoint: Checkpoint, entry: LogEntry): Promise<string> {
  const trial = { ...checkpoint };
  let rejected = "";
  for (const step of entry.steps) {
    const error = await tryWriting(connection, trial, { ...entry, steps: [step] });
    if (error === undefined) continue;
    if (!isCurable(error)) rejected = rejectionOf(entry.token, step.call);
    break;
  }
  await run(connection, ["ROLLBACK TO entry"]);
  return rejected;
}

/** Gives MySQL's objection, if it has one. */
async function tryWriting(connection: PoolConnection, checkpoint: Checkpoint, entry: LogEntry): Promise<unknown> {
  try {
    const writes = new WriteSet([entry]);
    await read(connection, writes.stored);
    await run(connection, writes.add([entry], checkpoint).statements());
    return undefined;
  } catch (error) {
    if (isRefused(error)) return error;
    throw error;
  }
}

function isRefused(error: unknown): boolean {
  return error instanceof StoresDiffer || isRejection(error);
}

/** A repeated id or a stale number gets its right answer after the rebuild. Anything else would fail again. */
function isCurable(error: unknown): boolean {
  if (error instanceof StoresDiffer) return true;
  const { code, message } = error as { code?: string; message: string };
  // A unique key that someone else has added is not cured by a look-up.
  return code === "ER_DUP_ENTRY" && /(PRIMARY|by_id)'$/.test(message);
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
