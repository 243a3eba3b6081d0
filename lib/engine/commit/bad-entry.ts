// Which entry, and which of its steps, keeps a flush from being committed.
import type { PoolConnection } from "mysql2/promise";
import { isRejection, obstacleOf, read, run } from "../../db/driver/plain-mysql";
import type { RebuildCause } from "../../stock/installation/audit";
import type { LogEntry, Step } from "../protocol/log";
import { StoresDiffer } from "../records/kind";
import { type Checkpoint, rejectionOf } from "./checkpoint";
import { followsOn } from "./read-log";
import { WriteSet } from "./write-set";

/** A step with fewer rows fails for MySQL's own reasons, so its caller may try again. */
const MANY_ROWS = 100;

/** Counts the flushes that got the shard's lock, and then failed to write what follows one checkpoint. */
export class FailedFlushes {
  private token = "";
  private count = 0;

  add(token: string, error: unknown): void {
    // No other entry would do better.
    if (obstacleOf(error)) return;
    this.count = this.countAt(token) + 1;
    this.token = token;
  }

  countAt(token: string): number {
    return this.token === token ? this.count : 0;
  }
}

/** The step to blame if the entry cannot be committed. */
export function suspectIn({ steps }: LogEntry): Step | undefined {
  const largest = steps.reduce((most, step) => (step.moves.length > most.moves.length ? step : most));
  return largest.moves.length >= MANY_ROWS ? largest : undefined;
}

/** For the checkpoint's `rejected`. */
export function blame(entry: LogEntry): string {
  const step = suspectIn(entry);
  return step ? rejectionOf(entry.token, step.call) : "";
}

/** Writes the entries before the first that MySQL refuses. Gives the checkpoint after them, and the cause if there is one. */
export async function writeUntilRefused(
  connection: PoolConnection,
  locked: Checkpoint,
  entries: LogEntry[],
): Promise<{ checkpoint: Checkpoint; cause?: RebuildCause }> {
  let checkpoint = locked;
  for (const entry of entries) {
    await run(connection, ["SAVEPOINT entry"]);
    const next = { ...checkpoint };
    const error = followsOn(next, [entry]) ? await tryWriting(connection, next, entry) : new StoresDiffer();
    if (error !== undefined) {
      await run(connection, ["ROLLBACK TO entry"]);
      if (isCurable(error)) return { checkpoint, cause: "numbers_differ" };
      checkpoint.rejected = await findRejected(connection, checkpoint, entry);
      return { checkpoint, cause: "write_rejected" };
    }
    checkpoint = next;
  }
  return { checkpoint };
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
    if (isBadEntry(error)) return error;
    throw error;
  }
}

export function isBadEntry(error: unknown): boolean {
  return error instanceof StoresDiffer || isRejection(error);
}

/** A repeated id or a stale number gets its right answer after the rebuild. Anything else would fail again. */
function isCurable(error: unknown): boolean {
  if (error instanceof StoresDiffer) return true;
  const { code, message } = error as { code?: string; message: string };
  // A unique key that someone else has added is not cured by a look-up.
  return code === "ER_DUP_ENTRY" && /(PRIMARY|by_id)'$/.test(message);
}
