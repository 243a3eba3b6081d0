// Exports, imports, audits, reports and reads of the feed all run here, a slice at a time, with shops in rotation.
import type { Caller } from "../../engine/types";
import { MAX_FEED_READS, MAX_HEAVY_JOBS } from "../../stock/limits";
import { type Result, UNAVAILABLE } from "../../stock/results";
import type { Context } from "../context";
import { FairQueue } from "./fair-queue";
import { Job, type Queues, ROOMS, type Room } from "./job";

/** A shop's feed takes its turns apart, so that its storefront and webhooks do not wait behind its exports. */
const LANES = { bulk: MAX_HEAVY_JOBS, feed: MAX_FEED_READS };
/** One more than one shop can take, so that a neighbour does not even wait for a slow query. */
const SLICES_AT_ONCE = Object.keys(LANES).length + 1;

export type Asker = Pick<Caller, "shop" | "signal" | "pause">;
export type Paced<Who> = Who & Required<Pick<Caller, "pause">>;

interface JobOptions {
  lane?: keyof typeof LANES;
  room?: Room;
}

export class HeavyWork {
  private readonly queues: Queues;
  private readonly counts = new Map<string, number>();
  private readonly jobs = new WeakMap<Job["pause"], Job>();

  constructor(counters: Queues["counters"]) {
    const rooms = Object.entries(ROOMS).map(([room, places]) => [room, new FairQueue(places)]);
    this.queues = { turns: new FairQueue(SLICES_AT_ONCE), rooms: Object.fromEntries(rooms), counters };
  }

  /** Jobs that are running or waiting. */
  get size(): number {
    return [...this.counts.values()].reduce((sum, count) => sum + count, 0);
  }

  /** `work` awaits `pause()` between slices. It must hand the paced caller to any heavy work of its own. */
  run<Who extends Asker, Value>(
    caller: Who,
    work: (paced: Paced<Who>) => Promise<Result<Value>>,
    { lane, room }: JobOptions = {},
  ): Promise<Result<Value>> {
    function inTurn(paced: Paced<Who>, job: Job): Promise<Result<Value>> {
      const start = (): Promise<Result<Value>> => job.inTurn(() => work(paced));
      return room ? job.inRoom(room, start) : start();
    }
    return this.admit(caller, inTurn, lane);
  }

  /** For a job that also waits for the network. It counts from the start, and takes its turns itself. */
  async admit<Who extends Asker, Value>(
    caller: Who,
    work: (paced: Paced<Who>, job: Job) => Promise<Result<Value>>,
    lane: JobOptions["lane"] = "bulk",
  ): Promise<Result<Value>> {
    const outer = caller.pause && this.jobs.get(caller.pause);
    if (outer) return work(caller as Paced<Who>, outer);
    const { shop, signal } = caller;
    const party = `${shop.id} ${lane}`;
    if (signal?.aborted) return UNAVAILABLE;
    if ((this.counts.get(party) ?? 0) >= LANES[lane]) return { ok: false, code: "busy", limit: LANES[lane] };

    const job = new Job(this.queues, party);
    const stop = (): void => job.stopping.abort();
    this.jobs.set(job.pause, job);
    this.count(party, 1);
    signal?.addEventListener("abort", stop);
    try {
      return await work({ ...caller, pause: job.pause }, job);
    } catch (error) {
      if (job.stopping.signal.aborted) return UNAVAILABLE;
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.count(party, -1);
      job.end();
    }
  }

  private count(party: string, change: number): void {
    const count = (this.counts.get(party) ?? 0) + change;
    if (count > 0) this.counts.set(party, count);
    else this.counts.delete(party);
  }
}

/** The same service, run as heavy work. */
export function heavy<Who extends Asker, Query, Value>(
  service: (context: Context, caller: Who, query: Query) => Promise<Result<Value>>,
): typeof service {
  return (context, caller, query) => context.heavy.run(caller, (paced) => service(context, paced, query));
}
