import type { PoolConnection } from "mysql2/promise";
import { both, isRejection, read, run } from "../../db/plain-mysql";
import type { RebuildCause } from "../../stock/audit";
import { isScriptFault } from "../protocol/scripts";
import { type LogEntry, parseEntry } from "../protocol/wire";
import { type RebuildRequest, rebuild } from "../recover/rebuild";
import type { Shard } from "../shard";
import { advance, type Checkpoint, COMMIT, lockCheckpoint, rejectionOf, saveCheckpoint } from "./checkpoint";
import { type StoredState, storedStateFor } from "./stored-state";
import { StoresDiffer, WriteSet } from "./write-set";

/** Of the log, in one transaction, which bounds how long the shard stays locked. A single entry may be larger. */
const MAX_FLUSH_BYTES = 1024 * 1024;

export interface Flushed {
  checkpoint: Checkpoint;
  /** False where the log was too long for one transaction. */
  complete: boolean;
  steps: number;
}

/**
 * Moves log entries into MySQL in one transaction, or rebuilds Redis if it turns out to be wrong. Where `own`, the
 * entries that this process has just made, follow straight on from the checkpoint, Redis need not be asked for them.
 */
export async function flush(
  shard: Shard,
  connection: PoolConnection,
  own: LogEntry[],
  previousMs: number,
  onSending: () => void,
): Promise<Flushed> {
  const fits = own.reduce((bytes, entry) => bytes + entry.bytes, 0) <= MAX_FLUSH_BYTES;
  let entries = fits ? own : [];
  let complete = true;
  let [checkpoint, state] = await read(connection, both(lockCheckpoint(shard.number), storedStateFor(entries)));
  if (entries.length === 0 || !followsOn(checkpoint, entries)) {
    const log = await readLog(shard, checkpoint);
    if ("cause" in log) return rebuildAndCommit(shard, connection, checkpoint, log);
    ({ entries, complete } = log);
    state = await read(connection, storedStateFor(entries));
  }

  const steps = entries.reduce((sum, entry) => sum + entry.steps.length, 0);
  try {
    const writes = writesFor(entries, state, checkpoint);
    const statistics = { flushed_operations: steps, flush_microseconds: Math.round(previousMs * 1000) };
    if (steps > 0) writes.push(saveCheckpoint(shard.number, checkpoint, statistics));
    onSending();
    await run(connection, [...writes, ...COMMIT]);
    return { checkpoint, complete, steps };
  } catch (error) {
    if (!isRefused(error)) throw error;
    shard.log.warn({ shard: shard.number, error: `${error}` }, "MySQL refused a flush");
    await run(connection, ["ROLLBACK"]);
    return flushAroundBadEntry(shard, connection);
  }
}

export async function reload(shard: Shard, connection: PoolConnection, request: RebuildRequest): Promise<Flushed> {
  return rebuildAndCommit(shard, connection, await read(connection, lockCheckpoint(shard.number)), request);
}

function followsOn(checkpoint: Checkpoint, entries: LogEntry[]): boolean {
  return entries.every((entry, index) => entry.previous === (entries[index - 1] ?? checkpoint).token);
}

/** Commits the entries before the first that MySQL refuses, and rebuilds without it. The rest are sent again. */
async function flushAroundBadEntry(shard: Shard, connection: PoolConnection): Promise<Flushed> {
  let checkpoint = await read(connection, lockCheckpoint(shard.number));
  const log = await readLog(shard, checkpoint);
  if ("cause" in log) return rebuildAndCommit(shard, connection, checkpoint, log);

  for (const entry of log.entries) {
    await run(connection, ["SAVEPOINT entry"]);
    const next = { ...checkpoint };
    const error = await tryWriting(connection, next, entry);
    if (error === undefined) {
      checkpoint = next;
      continue;
    }
    await run(connection, ["ROLLBACK TO entry"]);
    // A repeated id or a stale number gets its right answer after the rebuild. Anything else would fail again.
    const curable = error instanceof StoresDiffer || (error as { code?: string }).code === "ER_DUP_ENTRY";
    if (!curable) checkpoint.rejected = await findRejected(connection, checkpoint, entry);
    return rebuildAndCommit(shard, connection, checkpoint, { cause: curable ? "numbers_differ" : "write_rejected" });
  }
  await run(connection, [saveCheckpoint(shard.number, checkpoint), ...COMMIT]);
  return { checkpoint, complete: log.complete, steps: 0 };
}

async function findRejected(connection: PoolConnection, checkpoint: Checkpoint, entry: LogEntry): Promise<string> {
  const trial = { ...checkpoint };
  let rejected = "";
  for (const step of entry.steps) {
    if ((await tryWriting(connection, trial, { ...entry, steps: [step] })) === undefined) continue;
    rejected = rejectionOf(entry.token, step.call);
    break;
  }
  await run(connection, ["ROLLBACK TO entry"]);
  return rejected;
}

/** Gives MySQL's objection, if it has one. */
async function tryWriting(connection: PoolConnection, checkpoint: Checkpoint, entry: LogEntry): Promise<unknown> {
  try {
    await run(connection, writesFor([entry], await read(connection, storedStateFor([entry])), checkpoint));
    return undefined;
  } catch (error) {
    if (isRefused(error)) return error;
    throw error;
  }
}

function isRefused(error: unknown): boolean {
  return error instanceof StoresDiffer || isRejection(error);
}

/** Moves `checkpoint` past the entries. */
function writesFor(entries: LogEntry[], state: StoredState, checkpoint: Checkpoint): string[] {
  if (!followsOn(checkpoint, entries)) throw new StoresDiffer("The log has a gap");
  const writes = new WriteSet(state, checkpoint);
  for (const entry of entries) {
    for (const step of entry.steps) writes.add(step, entry.atMs);
    advance(checkpoint, entry.position, entry.token);
  }
  return writes.statements();
}

async function readLog(
  shard: Shard,
  { position, token }: Checkpoint,
): Promise<{ entries: LogEntry[]; complete: boolean } | { cause: RebuildCause }> {
  if (token === "") return { cause: "first_load" };
  const reply = await shard.script("read_log", position, token, MAX_FLUSH_BYTES).catch((error: unknown) => {
    if (isScriptFault(error)) return "script_error";
    throw error;
  });
  if (typeof reply === "string") return { cause: reply as RebuildCause };

  const entries: LogEntry[] = [];
  for (let index = 1; index < reply.length; index += 3) {
    entries.push(parseEntry(...(reply.slice(index, index + 3) as [string, string, string])));
  }
  return { entries, complete: (entries.at(-1)?.token ?? token) === reply[0] };
}

async function rebuildAndCommit(
  shard: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  request: RebuildRequest,
): Promise<Flushed> {
  await rebuild(shard, connection, checkpoint, request);
  await run(connection, [saveCheckpoint(shard.number, checkpoint), ...COMMIT]);
  return { checkpoint, complete: true, steps: 0 };
}
