// Most pages and orders are small, and nothing tells the large ones beforehand. So a shop runs only a few reads of a
// kind at once, and after a large answer the next ones take turns as heavy work.
import PQueue from "p-queue";
import { LARGE_BYTES } from "../../stock/limits";
import { type Result, UNAVAILABLE } from "../../stock/results";
import { roughBytes } from "../../util/rough-bytes";
import type { Context } from "../context";
import type { Asker, HeavyWork } from "./heavy-work";

/** Once an answer has been small. */
const AT_ONCE = 4;
const LARGE_FOR_MS = 5_000;

/** One shop's reads of one kind. */
interface Line {
  queue: PQueue;
  largeUntilMs: number;
  /** When the latest that ended as `unavailable` did. */
  failedAtMs: number;
}

export class LargeReads {
  private readonly lines = new Map<string, Line>();
  private sweptAtMs = 0;

  constructor(private readonly heavy: Pick<HeavyWork, "run">) {}

  run<Who extends Asker, Value>(
    kind: string,
    caller: Who,
    read: (caller: Who) => Promise<Result<Value>>,
  ): Promise<Result<Value>> {
    // It has its turn already.
    if (caller.pause) return read(caller);
    const [line, askedAtMs] = [this.lineOf(`${caller.shop.id} ${kind}`), performance.now()];
    return line.queue.add(async () => {
      // Or each that waits would wait out an outage by itself.
      if (caller.signal?.aborted || line.failedAtMs > askedAtMs) return UNAVAILABLE;
      const isLarge = performance.now() < line.largeUntilMs;
      const result = await (isLarge ? this.heavy.run(caller, read, { lane: "answers" }) : read(caller));
      if (roughBytes(result, LARGE_BYTES) > LARGE_BYTES) line.largeUntilMs = performance.now() + LARGE_FOR_MS;
      line.queue.concurrency = performance.now() < line.largeUntilMs ? 1 : AT_ONCE;
      if (!result.ok && result.code === "unavailable" && !caller.signal?.aborted) line.failedAtMs = performance.now();
      return result;
    });
  }

  private lineOf(name: string): Line {
    const nowMs = performance.now();
    if (nowMs > this.sweptAtMs + LARGE_FOR_MS) {
      this.sweptAtMs = nowMs;
      for (const [each, { queue, largeUntilMs }] of this.lines) {
        if (queue.pending + queue.size === 0 && largeUntilMs < nowMs) this.lines.delete(each);
      }
    }
    const line = this.lines.get(name) ?? {
      queue: new PQueue({ concurrency: 1 }),
      largeUntilMs: 0,
      failedAtMs: 0,
    };
    this.lines.set(name, line);
    return line;
  }
}

/** The same service, for one whose answer can be large. */
export function mayBeLarge<Who extends Asker, Query, Value>(
  kind: string,
  service: (context: Context, caller: Who, query: Query) => Promise<Result<Value>>,
): typeof service {
  return (context, caller, query) => context.heavy.reads.run(kind, caller, (own) => service(context, own, query));
}
