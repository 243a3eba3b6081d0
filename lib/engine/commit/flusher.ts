import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { PoolConnection } from "mysql2/promise";
import { withConnection } from "../../db/driver/plain-mysql";
import { NotOwner } from "../../db/placement/owners";
import type { LogEntry } from "../protocol/log";
import type { RebuildRequest } from "../recover/rebuild";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import { type Checkpoint, holdsToken } from "./checkpoint";
import { type Flushed, flush, flushInOneTrip, LastFlush, reload, stepsIn } from "./flush";
import { followsOn, weightOf } from "./read-log";

/** The checkpoint as committed, or undefined where a store was away. */
type Committed = Promise<Checkpoint | undefined>;

/** One flush, and what has been asked of it before it starts. */
interface Job {
  /** The entries that this process has made, and waits for. */
  own: LogEntry[];
  /** It must go on to the end of the log, whoever made the entries. */
  wholeLog: boolean;
  rebuilds: RebuildRequest[];
  committed: Committed;
}

const OVERDUE_MS = 250;
/** A flush of fewer is mostly overhead. It gains by sharing a transaction. */
const MANY_STEPS = 32;
/** Or the other shards would wait for its rows. */
const MAX_SHARED_WEIGHT = 50_000;

/** Commits one flush of a shard at a time. Whoever asks meanwhile shares the next. */
export class Flusher {
  /** It may have read the log before the asker's entry was in it. */
  private running: Job | undefined;
  private queued: Job | undefined;
  private readonly last = new LastFlush();
  private failing = false;
  /** Since when a flush has been wanted and none has been committed. */
  private owedSinceMs: number | undefined;

  constructor(private readonly current: () => Shard) {}

  /** The position that the latest flush of this process left in MySQL. */
  get position(): number | undefined {
    return this.last.checkpoint?.position;
  }

  /** The operation that MySQL last would not take, as far as this process has seen. */
  get rejected(): string | undefined {
    return this.last.checkpoint?.rejected;
  }

  get isOverdue(): boolean {
    return this.owedSinceMs !== undefined && performance.now() - this.owedSinceMs > OVERDUE_MS;
  }

  /** A flush that starts after this call, and goes on until it has reached the end of the log. */
  next(request?: RebuildRequest): Committed {
    const job = this.enqueue();
    // One plain rebuild serves everyone who wants one. Each repair has a shop of its own to look at.
    if (request && (request.fix || job.rebuilds.length === 0)) job.rebuilds.push(request);
    job.wholeLog = true;
    return job.committed;
  }

  /** Gives a position that MySQL has come to, after a flush unless it is known to be at `needed`. */
  async reach(needed: number): Promise<number | undefined> {
    return this.position !== undefined && this.position >= needed ? this.position : (await this.next())?.position;
  }

  /** A flush that commits this entry, if it belongs to MySQL's history, and may leave the rest of the log alone. */
  async commit(entry: LogEntry): Committed {
    const checkpoint = await this.running?.committed;
    if (checkpoint && holdsToken(checkpoint, entry.token)) return checkpoint;
    const job = this.enqueue();
    job.own.push(entry);
    return job.committed;
  }

  private enqueue(): Job {
    this.owedSinceMs ??= performance.now();
    if (this.queued) return this.queued;
    // A turn after the last, so that those whom it has not served can ask for this one.
    const ready = Promise.resolve(this.running?.committed).then(() => nextTurn());
    const job: Job = { own: [], wholeLog: false, rebuilds: [], committed: ready.then(() => this.run(job)) };
    this.queued = job;
    return job;
  }

  private async run(job: Job): Committed {
    try {
      const checkpoint = await this.flushAtOwner(job);
      this.last.checkpoint = checkpoint;
      this.failing = false;
      this.owedSinceMs = this.queued ? performance.now() : undefined;
      return checkpoint;
    } catch (error) {
      this.start(job);
      const { failures, number } = this.current();
      failures.add("flush", error, { shard: number });
      this.failing = true;
      await sleep(RETRY_PAUSE_MS);
      return undefined;
    } finally {
      this.running = undefined;
    }
  }

  private async flushAtOwner(job: Job): Promise<Checkpoint> {
    const shard = this.current();
    try {
      return (
        (await this.flushJointly(shard, job)) ??
        (await shard.joint.track(withConnection(shard.pool, (connection) => this.flushAlone(shard, connection, job))))
      );
    } catch (error) {
      if (!(error instanceof NotOwner && (await shard.placement.follow(shard.number, shard.site)))) throw error;
      return this.flushAtOwner(job);
    }
  }

  /** From here on, whoever asks gets the next flush. It is called as late as can be, so that more can join this one. */
  private start(job: Job): void {
    if (this.queued !== job) return;
    this.running = job;
    this.queued = undefined;
  }

  /** Undefined where the shard must flush alone. */
  private async flushJointly({ joint, number }: Shard, job: Job): Promise<Checkpoint | undefined> {
    const { last } = this;
    const canShare = (): boolean =>
      !job.wholeLog &&
      weightOf(job.own) <= MAX_SHARED_WEIGHT &&
      last.checkpoint !== undefined &&
      followsOn(last.checkpoint, job.own);
    if (!joint.isBusy || stepsIn(job.own) >= MANY_STEPS || !canShare()) return undefined;
    const joining = joint.join(() => {
      this.start(job);
      return canShare() ? { shard: number, entries: job.own, last } : undefined;
    });
    return (await this.counted(joining))?.checkpoint;
  }

  private async flushAlone(shard: Shard, connection: PoolConnection, job: Job): Promise<Checkpoint> {
    this.start(job);
    // After a failure only a flush that reads can tell whether it is the entry that fails.
    if (!job.wholeLog && !this.failing) {
      const flushed = await this.counted(flushInOneTrip(shard, connection, job.own, this.last));
      if (flushed) return flushed.checkpoint;
    }
    for (const request of job.rebuilds) await reload(shard, connection, request);
    for (let entries = job.wholeLog ? [] : job.own; ; entries = []) {
      const { checkpoint, complete } = await this.counted(flush(shard, connection, entries, this.last));
      if (complete) return checkpoint;
    }
  }

  private async counted<Outcome extends Flushed | undefined>(flushing: Promise<Outcome>): Promise<Outcome> {
    const startedMs = performance.now();
    const flushed = await flushing;
    if (flushed?.steps) {
      const { counters } = this.current();
      this.last.ms = performance.now() - startedMs;
      counters.flushes += 1;
      counters.flushedOperations += flushed.steps;
      counters.flushMs += this.last.ms;
    }
    return flushed;
  }
}
