import { lineCountOf, type Operation, type Reply } from "../protocol/wire";
import { type Stores, WAIT_MS } from "../shard";
import type { Admitter, Scheduler } from "./scheduler";

/** About a second's work. Past these, a quick refusal serves callers better than a long queue. */
const MAX_CALLS_PER_SHARD = 5_000;
const MAX_LINES_PER_SHARD = 25_000;
const MAX_CALLS_PER_DATABASE = 20_000;

export const NO_REPLY: Reply = { code: "unavailable" };

export interface Call {
  operation: Operation;
  /** The one that counts it, also if the shard has moved since. */
  scheduler: Scheduler;
  lines: number;
  scriptFaults: number;
  admitted: boolean;
  /** An earlier try may have been applied, so not even "sold out" goes to the caller on Redis's word alone. */
  retried?: true;
  /** Undefined once answered. */
  resolve: ((reply: Reply) => void) | undefined;
  timer: NodeJS.Timeout | undefined;
}

/** Bounds how many calls wait on one shard and for how long, and starts them when it is the shard's turn. */
export class Admission implements Admitter {
  /** Calls that wait for the shard's turn. */
  private readonly keptBack: Call[] = [];
  /** Calls that have had their turn and no answer yet. */
  private underWay = 0;
  private calls = 0;
  private lines = 0;

  constructor(
    private readonly stores: () => Stores,
    private readonly start: (call: Call) => void,
  ) {}

  get unanswered(): number {
    return this.calls;
  }

  /** True, and counted as a refusal, where there is no room for one more call, or no database to commit it. */
  turnsAway(): boolean {
    const { counters, scheduler, site } = this.stores();
    const full =
      site.fault !== undefined ||
      this.calls >= MAX_CALLS_PER_SHARD ||
      this.lines >= MAX_LINES_PER_SHARD ||
      scheduler.calls >= MAX_CALLS_PER_DATABASE;
    if (full) counters.unavailable += 1;
    return full;
  }

  submit(operation: Operation, waitMs = WAIT_MS): Promise<Reply> {
    if (this.turnsAway()) return Promise.resolve(NO_REPLY);
    return new Promise((resolve) => {
      const { scheduler } = this.stores();
      const call: Call = {
        operation,
        scheduler,
        lines: lineCountOf(operation),
        scriptFaults: 0,
        admitted: false,
        resolve,
        timer: undefined,
      };
      call.timer = setTimeout(() => this.answer(call, NO_REPLY), waitMs);
      this.count(call, 1);
      this.keptBack.push(call);
      scheduler.ask(this);
    });
  }

  admit(): void {
    for (const call of this.keptBack.splice(0).filter(isAwaited)) {
      call.admitted = true;
      this.underWay += 1;
      this.start(call);
    }
    if (this.underWay === 0) this.stores().scheduler.end(this);
  }

  private count(call: Call, sign: 1 | -1): void {
    this.calls += sign;
    this.lines += sign * call.lines;
    call.scheduler.calls += sign;
    this.stores().counters.inFlight += sign;
  }

  answer(call: Call, reply: Reply): void {
    if (!call.resolve) return;
    clearTimeout(call.timer);
    this.count(call, -1);
    if (reply === NO_REPLY) this.stores().counters.unavailable += 1;
    call.resolve(reply);
    call.resolve = undefined;
    if (call.admitted && --this.underWay === 0) this.stores().scheduler.end(this);
  }
}

export function isAwaited(call: Call): boolean {
  return call.resolve !== undefined;
}
