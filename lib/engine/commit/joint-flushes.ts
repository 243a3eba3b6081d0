// A rush over many shops leaves each shard only a few orders for a flush, which is then mostly overhead.
import type { PoolConnection } from "mysql2/promise";
import { both, read, run, withConnection, withoutWaiting } from "../../db/driver/plain-mysql";
import type { Failures } from "../failures";
import type { LogEntry } from "../protocol/log";
import type { Stores } from "../shard";
import { type Checkpoint, COMMIT, lockCheckpoints, ROLLBACK, saveCheckpoints } from "./checkpoint";
import { type Flushed, type LastFlush, statisticsOf, stepsIn } from "./flush";
import { fitsOneFlush, followsOn } from "./read-log";
import { WriteSet } from "./write-set";

/** One is being written while the next is being read. In all databases together, or each flush would have fewer orders. */
const MAX_UNDER_WAY = 2;
/** So that flushes which are stuck hold up other shards only briefly. */
const MAX_WAIT_MS = 20;

export interface Part {
  shard: number;
  entries: LogEntry[];
  last: LastFlush;
}

interface Waiting {
  /** Undefined if the flush must go alone after all. */
  take(): Part | undefined;
  resolve(flushed: Flushed | undefined): void;
}

/** Lets the small flushes of several shards share a transaction, while MySQL is busy with earlier ones. */
export class JointFlushes {
  private underWay = 0;
  private waiting: Waiting[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly stores: Pick<Stores, "pool" | "failures">,
    private readonly inAllDatabases: { underWay: number },
  ) {}

  /** A database never waits for another. */
  get isBusy(): boolean {
    return this.underWay > 0 && this.inAllDatabases.underWay >= MAX_UNDER_WAY;
  }

  async track<Value>(flushing: Promise<Value>): Promise<Value> {
    this.underWay += 1;
    this.inAllDatabases.underWay += 1;
    try {
      return await flushing;
    } finally {
      this.underWay -= 1;
      this.inAllDatabases.underWay -= 1;
      if (!this.isBusy) this.sendWaiting();
    }
  }

  /** Undefined where the shard must flush alone, which also finds out whether this commit was made after all. */
  join(take: Waiting["take"]): Promise<Flushed | undefined> {
    this.timer ??= setTimeout(() => this.sendWaiting(), MAX_WAIT_MS);
    return new Promise((resolve) => this.waiting.push({ take, resolve }));
  }

  private sendWaiting(): void {
    const { waiting } = this;
    clearTimeout(this.timer);
    [this.waiting, this.timer] = [[], undefined];
    if (waiting.length > 1) void this.track(this.send(waiting));
    else waiting[0]?.resolve(undefined);
  }

  private async send(waiting: Waiting[]): Promise<void> {
    const taken = waiting.map(({ take }) => take());
    const parts = taken.filter((part) => part !== undefined);
    const { pool, failures } = this.stores;
    const flushed = await withConnection(pool, (connection) => flushTogether(failures, connection, parts)).catch(
      (error: unknown) => void failures.add("joint_flush", error),
    );
    for (const [index, part] of taken.entries()) waiting[index]?.resolve(part && flushed?.get(part.shard));
  }
}

/**
 * All or none, by shard. It waits for no lock, so that a shard which is being rebuilt holds up no other. Any fault is
 * left for each shard's own flush to meet.
 */
export async function flushTogether(
  failures: Failures,
  connection: PoolConnection,
  parts: Part[],
): Promise<Map<number, Flushed> | undefined> {
  const entries = parts.flatMap((part) => part.entries);
  if (entries.length === 0 || !fitsOneFlush(entries)) return undefined;
  const writes = new WriteSet(entries);
  const flushed = new Map<number, Flushed>();
  try {
    const locking = lockCheckpoints(parts.map(({ shard }) => shard));
    const [checkpoints] = await read(connection, withoutWaiting(both(locking, writes.stored)));
    const saved = parts.map(({ shard, entries, last }) => {
      const checkpoint = checkpoints.find((each) => each.shard === shard) as Checkpoint;
      if (!followsOn(checkpoint, entries)) throw new Error("Another server has flushed the shard.");
      writes.add(entries, checkpoint);
      flushed.set(shard, { checkpoint, complete: true, steps: stepsIn(entries) });
      return { ...checkpoint, ...statisticsOf(entries, last) };
    });
    await run(connection, writes.statements(...saveCheckpoints(saved), ...COMMIT));
    return flushed;
  } catch (error) {
    // A connection that has gone silent would only time out again.
    if ((error as { code?: string }).code === "PROTOCOL_SEQUENCE_TIMEOUT") throw error;
    failures.add("joint_flush", error);
    await run(connection, ROLLBACK);
    return undefined;
  }
}
