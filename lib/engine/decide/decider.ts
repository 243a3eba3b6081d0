import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_LINES } from "../../stock/limits";
import { Stage } from "../../util/batcher";
import { type Checkpoint, holdsToken, rejectionOf, vouchesForToken } from "../commit/checkpoint";
import type { Flusher } from "../commit/flusher";
import { isScriptFault } from "../protocol/scripts";
import { type LogEntry, listOf, type Operation, parseEntry, type Reply } from "../protocol/wire";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import { Admission, type Call, isAwaited, UNAVAILABLE } from "./admission";
import type { PastOrders } from "./id-filters";
import type { LookUps } from "./look-ups";
import type { Turns } from "./turns";

/** The first may be Redis's fault and the second a neighbour's, so the third try goes alone. */
const MAX_SCRIPT_FAULTS = 3;
/** Below this, a second flush costs more than the overlap gains. */
const MIN_SPLIT_CALLS = 32;

interface Outcome {
  token: string;
  replies: Reply[];
  entry: LogEntry | undefined;
}

interface Decided {
  call: Call;
  reply: Reply;
  index: number;
}

/** Carries one shard's operations through Lua, MySQL look-ups and flushes, and answers each when it is safe to. */
export class Lane {
  /** The way in. */
  readonly admission: Admission;
  private readonly deciding = new Stage<Call>(
    (calls) => this.decide(calls),
    (waiting) => this.batchSize(waiting),
    isAwaited,
  );

  constructor(
    private readonly shard: Shard,
    private readonly flusher: Flusher,
    private readonly lookUps: LookUps,
    private readonly pastOrders: PastOrders,
    turns: Turns,
  ) {
    this.admission = new Admission(shard.counters, turns, (call) => {
      if (this.needsNoLookUp(call.operation)) call.operation.lookedUp = true;
      this.deciding.add(call);
    });
  }

  /** While MySQL is away, the look-up is also what keeps new orders from filling the log and taking stock. */
  private needsNoLookUp(operation: Operation): boolean {
    if (operation.kind !== "reserve" || this.flusher.isOverdue) return false;
    return this.pastOrders.rulesOut(operation.shop, operation.orderId);
  }

  /** Under the same id, and from the start: what MySQL said of it may be out of date by now. */
  private retry(call: Call): void {
    const { lookedUp: _lookedUp, storedOrder: _order, storedFingerprint: _fingerprint, ...operation } = call.operation;
    call.operation = operation;
    call.retried = true;
    call.lookUpToken = undefined;
    this.deciding.add(call);
  }

  /** Bounded, because a script blocks all of Redis while it runs. */
  private batchSize(waiting: Call[]): number {
    // Half at most, so that Lua works on one half while MySQL commits the other.
    const maxCalls = Math.max(MIN_SPLIT_CALLS, Math.ceil(this.admission.unanswered / 2));
    let lines = 0;
    const firstLeft = waiting.findIndex((call, index) => {
      lines += call.scriptFaults === MAX_SCRIPT_FAULTS - 1 ? MAX_LINES : Math.max(call.lines, storedLinesOf(call));
      return index > 0 && (lines > MAX_LINES || (index >= maxCalls && call.operation.lookedUp === true));
    });
    return firstLeft === -1 ? waiting.length : firstLeft;
  }

  private async decide(calls: Call[]): Promise<void> {
    this.shard.counters.scriptCalls += 1;
    let outcome: Outcome | undefined;
    try {
      outcome = await this.apply(calls);
    } catch (error) {
      return this.recover(calls, error);
    }
    if (!outcome) {
      await this.flusher.next();
      for (const call of calls) this.retry(call);
      return;
    }

    const decided: Decided[] = [];
    for (const [index, reply] of outcome.replies.entries()) {
      const call = calls[index] as Call;
      if (reply.code === "later") this.deciding.add(call);
      else if (reply.code === "look_up") {
        call.lookUpToken = outcome.token;
        this.lookUps.add({
          operation: call.operation,
          resume: () => this.deciding.add(call),
          isAwaited: () => isAwaited(call),
        });
      } else if (reply.final && !call.retried) this.admission.answer(call, reply);
      else decided.push({ call, reply, index });
    }
    if (decided.length > 0) void this.answerOnceCommitted(outcome, decided);
  }

  private async apply(calls: Call[]): Promise<Outcome | undefined> {
    const reply = await this.shard.script("apply", randomUUID(), JSON.stringify(calls.map((call) => call.operation)));
    if (!reply) return undefined;
    const [token, replies, position, entry] = reply;
    return {
      token,
      replies: JSON.parse(replies),
      entry: position && entry ? parseEntry(position, token, entry) : undefined,
    };
  }

  private async recover(calls: Call[], error: unknown): Promise<void> {
    if (isScriptFault(error)) {
      this.shard.log.error({ shard: this.shard.number, error: `${error}` }, "A script failed");
      for (const call of calls) {
        call.scriptFaults += 1;
        if (call.scriptFaults === MAX_SCRIPT_FAULTS) this.admission.answer(call, UNAVAILABLE);
      }
      if (calls.some((call) => call.scriptFaults === 1)) await this.flusher.next({ cause: "script_error" });
    } else {
      await sleep(RETRY_PAUSE_MS);
    }
    for (const call of calls) this.retry(call);
  }

  /** Answer by presence: a reply goes out when the history that it rests on is found in MySQL. */
  private async answerOnceCommitted({ token, entry }: Outcome, decided: Decided[]): Promise<void> {
    // A call that wrote nothing leaves no entry to find. Only a later flush shows that Redis was not stale.
    const confirms = entry ? holdsToken : vouchesForToken;
    let checkpoint: Checkpoint | undefined;
    while (!checkpoint) {
      if (!decided.some(({ call }) => call.resolve)) return;
      checkpoint = await (entry ? this.flusher.commit(entry) : this.flusher.next());
    }

    const confirmed = confirms(checkpoint, token);
    for (const { call, reply, index } of decided) {
      if (!call.resolve) continue;
      // MySQL's unique keys have checked what a look-up said of a write, but not of a refusal.
      const sound = reply.code === "applied" || !call.lookUpToken || vouchesForToken(checkpoint, call.lookUpToken);
      if (confirmed && sound) this.admission.answer(call, reply);
      else if (checkpoint.rejected === rejectionOf(token, index)) this.admission.answer(call, UNAVAILABLE);
      else this.retry(call);
    }
  }
}

/** An order that Redis has forgotten travels with its call, whole. */
function storedLinesOf({ operation }: Call): number {
  return operation.storedOrder ? listOf(operation.storedOrder[4]).length : 0;
}
