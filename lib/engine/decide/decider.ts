import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { MAX_LINES } from "../../stock/limits";
import { Batcher } from "../../util/batcher";
import { within } from "../../util/within";
import { suspectIn } from "../commit/bad-entry";
import { type Checkpoint, holdsToken, holdsTokenSinceRebuild, rejectionOf } from "../commit/checkpoint";
import type { Flusher } from "../commit/flusher";
import { MAX_FLUSH_WEIGHT } from "../commit/read-log";
import { type LogEntry, parseEntry, parseReplies } from "../protocol/log";
import { isScriptFault } from "../protocol/scripts";
import { type Deferral, identityOf, type Reply } from "../protocol/wire";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import { Admission, type Call, isAwaited, NO_REPLY } from "./admission";
import type { IdFilters } from "./id-filters";

/** The first may be Redis's fault and the second a neighbour's, so the third try goes alone. */
const MAX_SCRIPT_FAULTS = 3;
/** Below this, a second flush costs more than the overlap gains. */
const MIN_SPLIT_CALLS = 32;
/** A record that was looked up travels with its call, and counts as a line for each of these. */
const CHARACTERS_PER_LINE = 20;
/** Lua decides faster than MySQL commits. Past this it waits, though only briefly: "sold out" needs no MySQL. */
const [MAX_UNANSWERED_WEIGHT, MAX_WAIT_FOR_COMMIT_MS] = [2 * MAX_FLUSH_WEIGHT, 1_000];
/** After a script on long records, all other shards get Redis to themselves for twice as long. */
const MAX_REST_MS = 300;
const KEEP_SUSPECTS_MS = 5 * 60_000;

interface BatchReply {
  token: string;
  position: number;
  forgotten: number;
  replies: (Reply | Deferral)[];
  entry: LogEntry | undefined;
  /** The entry's, with the bytes of the replies. */
  weight: number;
}

interface Decided {
  call: Call;
  reply: Reply;
  index: number;
}

/** Carries one shard's operations through Lua, MySQL look-ups and flushes, and answers each when it is safe to. */
export class Decider {
  /** The way in. */
  readonly admission: Admission;
  private readonly deciding = new Batcher<Call>(
    (calls) => this.decide(calls),
    (waiting) => this.batchSize(waiting),
    isAwaited,
  );
  /** Up to where Redis will have forgotten once it next forgets. */
  private olderUntil = 0;
  private unansweredWeight = 0;
  private restUntilMs = 0;
  /** Large operations whose callers have stopped waiting, by `rejectionOf`. If one is given up, its retry is told. */
  private readonly suspects = new LRUCache<string, string>({ max: 100, ttl: KEEP_SUSPECTS_MS });

  constructor(
    private readonly current: () => Shard,
    private readonly flusher: Flusher,
    private readonly idFilters: IdFilters,
  ) {
    this.admission = new Admission(current, (call) => this.start(call));
  }

  private get shard(): Shard {
    return this.current();
  }

  private start(call: Call): void {
    const { operation } = call;
    // Any write is a sign that orders may follow.
    this.idFilters.keepUp(operation.shop, this.shard, this.flusher, this.olderUntil);
    if (operation.kind === "reserve" || operation.kind === "probe") {
      this.idFilters.markIfNew(operation, this.shard.number);
      if (this.flusher.isOverdue) operation.awaitsMysql = true;
    }
    this.enqueue(call);
  }

  private enqueue(call: Call): void {
    const givenUp = this.suspects.size > 0 && this.suspects.get(this.flusher.rejected ?? "");
    if (givenUp && givenUp === identityOf(call.operation)) this.admission.answer(call, { code: "write_rejected" });
    else this.deciding.add(call);
  }

  private retry(call: Call): void {
    call.retried = true;
    this.enqueue(call);
  }

  /** Bounded, because a script blocks all of Redis while it runs. */
  private batchSize(waiting: Call[]): number {
    // Half at most, so that Lua works on one half while MySQL commits the other.
    const maxCalls = Math.max(MIN_SPLIT_CALLS, Math.ceil(this.admission.unanswered / 2));
    let lines = 0;
    const firstLeft = waiting.findIndex((call, index) => {
      lines += call.scriptFaults === MAX_SCRIPT_FAULTS - 1 ? MAX_LINES : Math.max(call.lines, storedLinesOf(call));
      return index > 0 && (lines > MAX_LINES || index >= maxCalls);
    });
    return firstLeft === -1 ? waiting.length : firstLeft;
  }

  private async decide(calls: Call[]): Promise<void> {
    if (this.restUntilMs > 0) await sleep(Math.max(this.restUntilMs - performance.now(), 0));
    this.shard.counters.scriptCalls += 1;
    const committed = this.flusher.position;
    let batch: BatchReply | undefined;
    try {
      batch = await this.apply(calls);
    } catch (error) {
      return this.recover(calls, error);
    }
    if (!batch) {
      await this.flusher.next();
      // The script has touched nothing, so this is no second try.
      for (const call of calls) this.deciding.add(call);
      return;
    }

    // A Redis that is behind what this server has seen in MySQL has gone back in time.
    const isCurrent = committed !== undefined && batch.position >= committed;
    const decided: Decided[] = [];
    for (const [index, reply] of batch.replies.entries()) {
      const call = calls[index] as Call;
      if (reply.code === "later") this.deciding.add(call);
      else if (reply.code === "look_up") void this.lookUp(call, reply.fields, batch.forgotten);
      else if (reply.final && isCurrent && !call.retried) this.admission.answer(call, reply);
      else decided.push({ call, reply, index });
    }
    if (decided.length === 0) return;
    const { weight } = batch;
    this.unansweredWeight += weight;
    const answering = this.answerOnceCommitted(batch, decided).then(() => {
      this.unansweredWeight -= weight;
    });
    if (this.unansweredWeight > MAX_UNANSWERED_WEIGHT) await within(MAX_WAIT_FOR_COMMIT_MS, answering);
  }

  private async apply(calls: Call[]): Promise<BatchReply | undefined> {
    const startMs = performance.now();
    const reply = await this.shard.script("apply", randomUUID(), JSON.stringify(calls.map((call) => call.operation)));
    if (!reply) return undefined;
    const [token, position, forgotten, olderUntil, replies, text, wasLong] = reply;
    this.restUntilMs = wasLong ? performance.now() + Math.min(2 * (performance.now() - startMs), MAX_REST_MS) : 0;
    this.olderUntil = olderUntil;
    const entry = text ? parseEntry(position, token, text) : undefined;
    const weight = replies.length + (entry?.weight ?? 0);
    return { token, position, forgotten, replies: parseReplies(replies, entry), entry, weight };
  }

  /** MySQL's answer counts only if MySQL had by then all that Redis has forgotten. */
  private async lookUp(call: Call, fields: string[], forgotten: number): Promise<void> {
    const position = await this.flusher.reach(forgotten);
    const resume = (): void => this.deciding.add(call);
    if (position === undefined) resume();
    else
      this.shard.lookUps.add({ operation: call.operation, fields, position, resume, isAwaited: () => isAwaited(call) });
  }

  private async recover(calls: Call[], error: unknown): Promise<void> {
    this.shard.failures.add("script", error, { shard: this.shard.number });
    if (isScriptFault(error)) {
      this.shard.log.error({ shard: this.shard.number, error: `${error}` }, "A script failed");
      for (const call of calls) {
        call.scriptFaults += 1;
        if (call.scriptFaults === MAX_SCRIPT_FAULTS) this.admission.answer(call, NO_REPLY);
      }
      if (calls.some((call) => call.scriptFaults === 1)) await this.flusher.next({ cause: "script_error" });
    } else {
      await sleep(RETRY_PAUSE_MS);
    }
    for (const call of calls) this.retry(call);
  }

  /** A reply goes out when the history that it rests on is found in MySQL. */
  private async answerOnceCommitted({ token, entry }: BatchReply, decided: Decided[]): Promise<void> {
    // A call that wrote nothing leaves no entry to find. Only a later flush shows that Redis was not stale.
    const confirms = entry ? holdsToken : holdsTokenSinceRebuild;
    let checkpoint: Checkpoint | undefined;
    while (!checkpoint && decided.some(({ call }) => call.resolve)) {
      checkpoint = await (entry ? this.flusher.commit(entry) : this.flusher.next());
    }

    const confirmed = checkpoint && confirms(checkpoint, token);
    if (!confirmed && entry) this.noteSuspect(entry, decided);
    if (!checkpoint) return;
    if (confirmed && entry) this.idFilters.learn(this.shard.number, entry, checkpoint);
    for (const { call, reply, index } of decided) {
      if (!call.resolve) continue;
      if (confirmed) this.admission.answer(call, reply);
      else if (checkpoint.rejected === rejectionOf(token, index))
        this.admission.answer(call, { code: "write_rejected" });
      else this.retry(call);
    }
  }

  private noteSuspect(entry: LogEntry, decided: Decided[]): void {
    const step = suspectIn(entry);
    const { call } = decided.find(({ index }) => index === step?.call) ?? {};
    if (step && call && !isAwaited(call))
      this.suspects.set(rejectionOf(entry.token, step.call), identityOf(call.operation));
  }
}

function storedLinesOf({ operation: { stored } }: Call): number {
  if (!stored) return 0;
  return Object.values(stored).reduce((sum, text) => sum + (text ? text.length : 0), 0) / CHARACTERS_PER_LINE;
}
