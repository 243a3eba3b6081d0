import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { PoolConnection } from "mysql2/promise";
import { withConnection } from "../../db/plain-mysql";
import { within } from "../../util/within";
import type { LogEntry } from "../protocol/log";
import type { RebuildRequest } from "../recover/rebuild";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import { type Checkpoint, holdsToken } from "./checkpoint";
import { flush, type Hindsight, reload } from "./flush";

/** The checkpoint as committed, or undefined where a store was away. */
type Committed = Promise<Checkpoint | undefined>;

/** What has been asked of the next flush. */
interface Work {
  own: LogEntry[];
  wholeLog: boolean;
  requests: RebuildRequest[];
}

const OVERDUE_MS = 250;
/** Enough to take a free lock and write the statements. */
const MAX_HEAD_START_MS = 3;

const noWork = (): Work => ({ own: [], wholeLog: false, requests: [] });

/** Runs one flush of a shard at a time. Whoever asks meanwhile shares the next. */
export class Flusher {
  /** The flush under way, which may have read the log before the asker's entry was in it. */
  private running: Committed | undefined;
  private queued: Committed | undefined;
  private work = noWork();
  private nextSending: Promise<void> | undefined;
  private noteSending = (): void => {};
  private readonly last: Hindsight = { ms: 0, memories: new Map() };
  private failing = false;
  /** Since when a flush has been wanted and none has been committed. */
  private owedSinceMs: number | undefined;

  constructor(private readonly shard: Shard) {}

  /** The position that the latest flush of this process left in MySQL. */
  get position(): number | undefined {
    return this.last.checkpoint?.position;
  }

  get isOverdue(): boolean {
    return this.owedSinceMs !== undefined && performance.now() - this.owedSinceMs > OVERDUE_MS;
  }

  /** A flush that starts after this call, and goes on until it has reached the end of the log. */
  next(request?: RebuildRequest): Committed {
    // One plain rebuild serves everyone who wants one. Each repair has a shop of its own to look at.
    if (request && (request.mend || this.work.requests.length === 0)) this.work.requests.push(request);
    this.work.wholeLog = true;
    return this.enqueue();
  }

  /** Gives a position that MySQL has come to, after a flush unless it is known to be at `needed`. */
  async reach(needed: number): Promise<number | undefined> {
    return this.position !== undefined && this.position >= needed ? this.position : (await this.next())?.position;
  }

  /** A flush that commits this entry, if it belongs to MySQL's history, and may leave the rest of the log alone. */
  async commit(entry: LogEntry): Committed {
    let checkpoint = await this.running;
    if (!checkpoint || !holdsToken(checkpoint, entry.token)) {
      this.work.own.push(entry);
      checkpoint = await this.enqueue();
    }
    await this.giveHeadStart();
    return checkpoint;
  }

  /** Answering a batch keeps this thread busy, so MySQL is first given the next one to work on. */
  private async giveHeadStart(): Promise<void> {
    await nextTurn();
    if (!this.queued && !this.running) return;
    this.nextSending ??= new Promise((resolve) => {
      this.noteSending = () => {
        this.nextSending = undefined;
        resolve();
      };
    });
    await within(MAX_HEAD_START_MS, this.nextSending);
  }

  private enqueue(): Committed {
    this.owedSinceMs ??= performance.now();
    this.queued ??= this.runAfter(this.running);
    return this.queued;
  }

  private async runAfter(running: Committed | undefined): Committed {
    const { shard } = this;
    await running;
    // Lets those whom the last flush has not served ask for this one.
    await nextTurn();
    try {
      // Starts only once it has a connection, so that what arrives during that wait joins it.
      const checkpoint = await withConnection(shard.pool, (connection) => this.drain(connection, this.start()));
      this.last.checkpoint = checkpoint;
      this.failing = false;
      this.owedSinceMs = this.queued && performance.now();
      return checkpoint;
    } catch (error) {
      if (!this.running) this.start();
      if (!this.failing) shard.log.warn({ shard: shard.number, error: `${error}` }, "Cannot flush; retrying");
      this.failing = true;
      await sleep(RETRY_PAUSE_MS);
      return undefined;
    } finally {
      this.running = undefined;
    }
  }

  private start(): Work {
    const { work } = this;
    this.work = noWork();
    this.running = this.queued;
    this.queued = undefined;
    return work;
  }

  private async drain(connection: PoolConnection, { own, wholeLog, requests }: Work): Promise<Checkpoint> {
    const { shard } = this;
    const onSending = (): void => this.noteSending();
    for (const request of requests) await reload(shard, connection, request);
    for (let entries = wholeLog ? [] : own; ; entries = []) {
      const startedMs = performance.now();
      const { checkpoint, complete, steps } = await flush(shard, connection, entries, this.last, onSending);
      if (steps > 0) {
        this.last.ms = performance.now() - startedMs;
        shard.counters.flushes += 1;
        shard.counters.flushedOperations += steps;
        shard.counters.flushMs += this.last.ms;
      }
      if (complete) return checkpoint;
    }
  }
}
