import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { PoolConnection } from "mysql2/promise";
import { withConnection } from "../../db/plain-mysql";
import type { LogEntry } from "../protocol/log";
import type { RebuildRequest } from "../recover/rebuild";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import { type Checkpoint, holdsToken } from "./checkpoint";
import { type Flushed, flush, flushUnread, followsOn, type Hindsight, reload, stepsIn } from "./flush";
import type { JointFlushes } from "./joint-flushes";

/** The checkpoint as committed, or undefined where a store was away. */
type Committed = Promise<Checkpoint | undefined>;

/** One flush, and what has been asked of it before it starts. */
interface Job {
  own: LogEntry[];
  wholeLog: boolean;
  requests: RebuildRequest[];
  committed: Committed;
  /** Where it will leave the checkpoint, once it has been sent in one round trip. */
  expected?: Checkpoint;
  /** Resolves when no earlier flush is under way. */
  isFirst: Promise<unknown>;
}

const OVERDUE_MS = 250;
/** A flush of fewer is mostly overhead. It is not worth a second connection, and it gains by sharing a transaction. */
const MANY_STEPS = 32;

/** Commits one flush of a shard at a time. Whoever asks meanwhile shares the next. */
export class Flusher {
  /** The latest to have started. It may have read the log before the asker's entry was in it. */
  private running: Job | undefined;
  private queued: Job | undefined;
  private readonly last: Hindsight = { ms: 0, memories: new Map() };
  private failing = false;
  /** Since when a flush has been wanted and none has been committed. */
  private owedSinceMs: number | undefined;

  constructor(
    private readonly shard: Shard,
    private readonly joint: JointFlushes,
  ) {}

  /** The position that the latest flush of this process left in MySQL. */
  get position(): number | undefined {
    return this.last.checkpoint?.position;
  }

  get isOverdue(): boolean {
    return this.owedSinceMs !== undefined && performance.now() - this.owedSinceMs > OVERDUE_MS;
  }

  /** A flush that starts after this call, and goes on until it has reached the end of the log. */
  next(request?: RebuildRequest): Committed {
    const job = this.enqueue();
    // One plain rebuild serves everyone who wants one. Each repair has a shop of its own to look at.
    if (request && (request.mend || job.requests.length === 0)) job.requests.push(request);
    job.wholeLog = true;
    return job.committed;
  }

  /** Gives a position that MySQL has come to, after a flush unless it is known to be at `needed`. */
  async reach(needed: number): Promise<number | undefined> {
    return this.position !== undefined && this.position >= needed ? this.position : (await this.next())?.position;
  }

  /** A flush that commits this entry, if it belongs to MySQL's history, and may leave the rest of the log alone. */
  async commit(entry: LogEntry): Committed {
    const isNext = entry.previous === (this.queued?.own.at(-1) ?? this.running?.expected)?.token;
    const checkpoint = isNext ? undefined : await this.running?.committed;
    if (checkpoint && holdsToken(checkpoint, entry.token)) return checkpoint;
    const job = this.enqueue();
    job.own.push(entry);
    return job.committed;
  }

  private enqueue(): Job {
    this.owedSinceMs ??= performance.now();
    if (this.queued) return this.queued;
    const before = this.running;
    const asked = { own: [], wholeLog: false, requests: [], isFirst: before?.committed ?? Promise.resolve() };
    // A turn later, so that those who ask together share it.
    const job: Job = { ...asked, committed: nextTurn().then(() => this.run(job, before)) };
    this.queued = job;
    return job;
  }

  private async run(job: Job, before: Job | undefined): Committed {
    const { shard } = this;
    try {
      await before?.isFirst;
      const early = await this.queueAtMysql(job, before).finally(() => job.isFirst);
      // Lets those whom the last flush has not served ask for this one.
      if (!early && before) await nextTurn();
      const checkpoint = early ?? (await this.share(job)) ?? (await this.goAlone(job));
      this.last.checkpoint = checkpoint;
      this.failing = false;
      this.owedSinceMs = this.queued || this.running !== job ? performance.now() : undefined;
      return checkpoint;
    } catch (error) {
      this.start(job);
      job.expected = undefined;
      if (!this.failing) shard.log.warn({ shard: shard.number, error: `${error}` }, "Cannot flush; retrying");
      this.failing = true;
      await sleep(RETRY_PAUSE_MS);
      return undefined;
    } finally {
      if (this.running === job) this.running = undefined;
    }
  }

  /**
   * In a rush the next flush is sent while the last is still at work, and waits for the checkpoint's lock. MySQL then
   * goes straight on, however busy this thread is with the answers. If the last one fails, so does this one's check.
   */
  private async queueAtMysql(job: Job, before: Job | undefined): Promise<Checkpoint | undefined> {
    const from = before?.expected;
    if (!from || job.wholeLog || stepsIn(job.own) < MANY_STEPS) return undefined;
    const flushed = await withConnection(this.shard.pool, (connection) => this.tryUnread(connection, job, from));
    return flushed?.checkpoint;
  }

  private async share(job: Job): Promise<Checkpoint | undefined> {
    const { last, joint } = this;
    const canShare = (): boolean =>
      !job.wholeLog && last.checkpoint !== undefined && followsOn(last.checkpoint, job.own);
    if (!joint.isBusy || stepsIn(job.own) >= MANY_STEPS || !canShare()) return undefined;
    const joining = joint.join(() => {
      this.start(job);
      return canShare() ? { shard: this.shard.number, entries: job.own, last } : undefined;
    });
    return (await this.counted(joining))?.checkpoint;
  }

  /** Starts only once it has a connection, so that what arrives during that wait joins it. */
  private goAlone(job: Job): Promise<Checkpoint> {
    return this.joint.track(withConnection(this.shard.pool, (connection) => this.drain(connection, job)));
  }

  private start(job: Job): void {
    if (this.queued !== job) return;
    this.running = job;
    this.queued = undefined;
  }

  private async tryUnread(
    connection: PoolConnection,
    job: Job,
    from: Checkpoint | undefined,
  ): Promise<Flushed | undefined> {
    this.start(job);
    if (job.wholeLog || !from) return undefined;
    const expect = (checkpoint: Checkpoint): void => {
      job.expected = checkpoint;
    };
    const flushed = await this.counted(flushUnread(connection, job.own, from, this.last, expect));
    if (!flushed) job.expected = undefined;
    return flushed;
  }

  private async drain(connection: PoolConnection, job: Job): Promise<Checkpoint> {
    const unread = await this.tryUnread(connection, job, this.last.checkpoint);
    if (unread) return unread.checkpoint;
    for (const request of job.requests) await reload(this.shard, connection, request);
    for (let entries = job.wholeLog ? [] : job.own; ; entries = []) {
      const { checkpoint, complete } = await this.counted(flush(this.shard, connection, entries, this.last));
      if (complete) return checkpoint;
    }
  }

  private async counted<Outcome extends Flushed | undefined>(flushing: Promise<Outcome>): Promise<Outcome> {
    const startedMs = performance.now();
    const flushed = await flushing;
    if (flushed?.steps) {
      const { counters } = this.shard;
      this.last.ms = performance.now() - startedMs;
      counters.flushes += 1;
      counters.flushedOperations += flushed.steps;
      counters.flushMs += this.last.ms;
    }
    return flushed;
  }
}
