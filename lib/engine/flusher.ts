import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Checkpoint } from "./checkpoint";
import { flush, reload } from "./flush";
import type { RebuildRequest } from "./rebuild";
import { RETRY_PAUSE_MS, type Shard } from "./shard";
import type { LogEntry } from "./wire";

/** The checkpoint as committed, or undefined where a store was away. */
type Outcome = Promise<Checkpoint | undefined>;

/** Runs one flush of a shard at a time. Whoever asks meanwhile shares the next. */
export class Flusher {
  /** The flush under way, which may have read the log before the asker's entry was in it. */
  running: Outcome | undefined;
  private queued: Outcome | undefined;
  private requests: RebuildRequest[] = [];
  private own: LogEntry[] = [];
  private wholeLog = false;
  private lastMs = 0;
  private failing = false;

  constructor(private readonly shard: Shard) {}

  /** A flush that starts after this call, and goes on until it has reached the end of the log. */
  next(request?: RebuildRequest): Outcome {
    // One plain rebuild serves everyone who wants one. Each repair has a shop of its own to look at.
    if (request && (request.repairer || this.requests.length === 0)) this.requests.push(request);
    this.wholeLog = true;
    return this.enqueue();
  }

  /** A flush that commits this entry, if it belongs to MySQL's history, and may leave the rest of the log alone. */
  commit(entry: LogEntry): Outcome {
    this.own.push(entry);
    return this.enqueue();
  }

  private enqueue(): Outcome {
    this.queued ??= this.runAfter(this.running);
    return this.queued;
  }

  private async runAfter(running: Outcome | undefined): Outcome {
    await running;
    // Lets those whom the last flush has not served ask for this one.
    await nextTurn();
    this.running = this.queued;
    this.queued = undefined;
    const own = this.wholeLog ? [] : this.own;
    this.own = [];
    this.wholeLog = false;
    const outcome = await this.drain(own, this.requests.splice(0));
    this.running = undefined;
    return outcome;
  }

  private async drain(own: LogEntry[], requests: RebuildRequest[]): Outcome {
    const { shard } = this;
    try {
      for (const request of requests) await reload(shard, request);
      for (;;) {
        const startedMs = performance.now();
        const { checkpoint, complete, steps } = await flush(shard, own.splice(0), this.lastMs);
        if (steps > 0) {
          this.lastMs = performance.now() - startedMs;
          shard.counters.flushes += 1;
          shard.counters.flushedOperations += steps;
          shard.counters.flushMs += this.lastMs;
        }
        this.failing = false;
        if (complete) return checkpoint;
      }
    } catch (error) {
      if (!this.failing) shard.log.warn({ shard: shard.number, error: `${error}` }, "Cannot flush; retrying");
      this.failing = true;
      await sleep(RETRY_PAUSE_MS);
      return undefined;
    }
  }
}
