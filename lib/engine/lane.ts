import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { MAX_LINES } from "../stock/limits";
import { type Checkpoint, holdsToken, rejectionOf, vouchesForToken } from "./checkpoint";
import type { Flusher } from "./flusher";
import { randomId } from "./ids";
import { lookUp } from "./look-up";
import { isScriptFault } from "./scripts";
import { RETRY_PAUSE_MS, type Shard, WAIT_MS } from "./shard";
import type { Operation, Reply } from "./wire";

/** About a second's work. Past these, a quick refusal serves callers better than a long queue. */
const MAX_CALLS_PER_SHARD = 5_000;
const MAX_LINES_PER_SHARD = 50_000;
const MAX_CALLS_PER_PROCESS = 20_000;
/** The first may be Redis's fault and the second a neighbour's, so the third try goes alone. */
const MAX_SCRIPT_FAULTS = 3;

const UNAVAILABLE: Reply = { code: "unavailable" };

interface Call {
  operation: Operation;
  lines: number;
  scriptFaults: number;
  /** Undefined once answered. */
  resolve: ((reply: Reply) => void) | undefined;
  timer: NodeJS.Timeout | undefined;
}

interface Decided {
  call: Call;
  reply: Reply;
  index: number;
}

/** Works on one batch at a time. What arrives meanwhile forms the next. */
class Stage {
  private waiting: Call[] = [];
  private busy = false;

  constructor(private readonly work: (calls: Call[]) => Promise<void>) {}

  add(call: Call): void {
    this.waiting.push(call);
    if (!this.busy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length > 0) {
      await nextTurn();
      const batch = this.takeBatch();
      if (batch.length > 0) await this.work(batch);
    }
    this.busy = false;
  }

  /** Bounded, because a script blocks all of Redis while it runs. */
  private takeBatch(): Call[] {
    const batch: Call[] = [];
    let lines = 0;
    let taken = 0;
    for (const call of this.waiting) {
      if (call.resolve) {
        lines += call.scriptFaults === MAX_SCRIPT_FAULTS - 1 ? MAX_LINES : call.lines;
        if (lines > MAX_LINES && batch.length > 0) break;
        batch.push(call);
      }
      taken += 1;
    }
    this.waiting = this.waiting.slice(taken);
    return batch;
  }
}

/** Carries one shard's operations through Lua, MySQL look-ups and flushes, and answers each when it is safe to. */
export class Lane {
  private readonly deciding = new Stage((calls) => this.decide(calls));
  private readonly lookingUp = new Stage((calls) => this.lookUp(calls));
  private calls = 0;
  private lines = 0;

  constructor(
    private readonly shard: Shard,
    private readonly flusher: Flusher,
  ) {}

  submit(operation: Operation, waitMs = WAIT_MS): Promise<Reply> {
    const { counters } = this.shard;
    const full =
      this.calls >= MAX_CALLS_PER_SHARD ||
      this.lines >= MAX_LINES_PER_SHARD ||
      counters.inFlight >= MAX_CALLS_PER_PROCESS;
    if (full) {
      counters.unavailable += 1;
      return Promise.resolve(UNAVAILABLE);
    }
    return new Promise((resolve) => {
      const call: Call = { operation, lines: linesOf(operation), scriptFaults: 0, resolve, timer: undefined };
      call.timer = setTimeout(() => this.answer(call, UNAVAILABLE), waitMs);
      this.count(call, 1);
      this.deciding.add(call);
    });
  }

  private count(call: Call, sign: 1 | -1): void {
    this.calls += sign;
    this.lines += sign * call.lines;
    this.shard.counters.inFlight += sign;
  }

  private answer(call: Call, reply: Reply): void {
    if (!call.resolve) return;
    clearTimeout(call.timer);
    this.count(call, -1);
    if (reply === UNAVAILABLE) this.shard.counters.unavailable += 1;
    call.resolve(reply);
    call.resolve = undefined;
  }

  /** Under the same id, and from the start: what MySQL said of it may be out of date by now. */
  private retry(call: Call): void {
    const { lookedUp: _lookedUp, storedOrder: _order, storedFingerprint: _fingerprint, ...operation } = call.operation;
    call.operation = operation;
    this.deciding.add(call);
  }

  private async decide(calls: Call[]): Promise<void> {
    this.shard.counters.scriptCalls += 1;
    let outcome: { token?: string; replies?: Reply[] };
    try {
      const operations = JSON.stringify(calls.map((call) => call.operation));
      outcome = JSON.parse(await this.shard.script("apply", randomId(), operations));
    } catch (error) {
      return this.recover(calls, error);
    }
    if (!outcome.token || !outcome.replies) {
      await this.flusher.next();
      for (const call of calls) this.retry(call);
      return;
    }

    const decided: Decided[] = [];
    for (const [index, reply] of outcome.replies.entries()) {
      const call = calls[index] as Call;
      if (reply.final) this.answer(call, reply);
      else if (reply.code === "look_up") this.lookingUp.add(call);
      else decided.push({ call, reply, index });
    }
    if (decided.length > 0) void this.answerOnceCommitted(outcome.token, decided);
  }

  private async recover(calls: Call[], error: unknown): Promise<void> {
    if (isScriptFault(error)) {
      this.shard.log.error({ shard: this.shard.number, error: `${error}` }, "A script failed");
      for (const call of calls) {
        call.scriptFaults += 1;
        if (call.scriptFaults === MAX_SCRIPT_FAULTS) this.answer(call, UNAVAILABLE);
      }
      if (calls.some((call) => call.scriptFaults === 1)) await this.flusher.next({ cause: "script_error" });
    } else {
      await sleep(RETRY_PAUSE_MS);
    }
    for (const call of calls) this.retry(call);
  }

  private async lookUp(calls: Call[]): Promise<void> {
    this.shard.counters.lookUps += 1;
    const operations = calls.map((call) => call.operation);
    // Back to Lua even if MySQL is away: the SKU may have sold out meanwhile.
    await lookUp(this.shard.pool, operations).catch(() => sleep(RETRY_PAUSE_MS));
    for (const call of calls) this.deciding.add(call);
  }

  /** Answer by presence: a reply goes out when the history that it rests on is found in MySQL. */
  private async answerOnceCommitted(token: string, decided: Decided[]): Promise<void> {
    const answerApplied = (checkpoint: Checkpoint | undefined): void => {
      if (!checkpoint || !holdsToken(checkpoint, token)) return;
      for (const { call, reply } of decided) if (reply.code === "applied") this.answer(call, reply);
    };
    if (this.flusher.running) answerApplied(await this.flusher.running);

    while (decided.some(({ call }) => call.resolve)) {
      // Replays and refusals wrote nothing, so only a flush that began after them shows that Redis was not stale.
      const checkpoint = await this.flusher.next();
      if (!checkpoint) continue;
      answerApplied(checkpoint);
      const vouched = vouchesForToken(checkpoint, token);
      for (const { call, reply, index } of decided) {
        if (!call.resolve) continue;
        if (vouched) this.answer(call, reply);
        else if (checkpoint.rejected === rejectionOf(token, index)) this.answer(call, UNAVAILABLE);
        else this.retry(call);
      }
      return;
    }
  }
}

/** Where only Redis knows an order's lines, a guess keeps batches of such operations small. */
const UNKNOWN_LINES = 4;

function linesOf(operation: Operation): number {
  if (operation.kind === "expire") return operation.maxLines;
  return ("lines" in operation && operation.lines?.length) || UNKNOWN_LINES;
}
