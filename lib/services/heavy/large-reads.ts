// Most pages and orders are small, and nothing tells the large ones beforehand. So a shop runs only a few reads of a
// kind at once, and after a large answer the next ones take turns as heavy work.
import { LARGE_BYTES } from "../../stock/limits";
import { type Result, UNAVAILABLE } from "../../stock/results";
import { roughBytes } from "../../util/rough-bytes";
import type { Asker, HeavyWork } from "./heavy-work";

/** Once an answer has been small. */
const AT_ONCE = 4;
const LARGE_FOR_MS = 5_000;

/** One shop's reads of one kind. */
interface Line {
  running: number;
  places: number;
  /** Not a `p-queue`, which keeps its last hundred tasks, and so their answers. */
  waiting: (() => void)[];
  largeUntilMs: number;
  /** When the latest that ended as `unavailable` did. */
  failedAtMs: number;
}

export class LargeReads {
  private readonly lines = new Map<string, Line>();
  private sweptAtMs = 0;

  constructor(private readonly heavy: Pick<HeavyWork, "run">) {}

  async run<Who extends Asker, Value>(
    kind: string,
    caller: Who,
    read: (caller: Who) => Promise<Result<Value>>,
  ): Promise<Result<Value>> {
    // It has its turn already.
    if (caller.pause) return read(caller);
    const [line, askedAtMs] = [this.lineOf(`${caller.shop.id} ${kind}`), performance.now()];
    await new Promise<void>((start) => {
      line.waiting.push(start);
      startNext(line);
    });
    try {
      // Or each that waits would wait out an outage by itself.
      if (caller.signal?.aborted || line.failedAtMs > askedAtMs) return UNAVAILABLE;
      const isLarge = performance.now() < line.largeUntilMs;
      const result = await (isLarge ? this.heavy.run(caller, read, { lane: "answers" }) : read(caller));
      if (roughBytes(result, LARGE_BYTES) > LARGE_BYTES) line.largeUntilMs = performance.now() + LARGE_FOR_MS;
      line.places = performance.now() < line.largeUntilMs ? 1 : AT_ONCE;
      if (!result.ok && result.code === "unavailable" && !caller.signal?.aborted) line.failedAtMs = performance.now();
      return result;
    } finally {
      line.running -= 1;
      startNext(line);
    }
  }

  private lineOf(name: string): Line {
    const nowMs = performance.now();
    if (nowMs > this.sweptAtMs + LARGE_FOR_MS) {
      this.sweptAtMs = nowMs;
      for (const [each, { running, largeUntilMs }] of this.lines) {
        if (running === 0 && largeUntilMs < nowMs) this.lines.delete(each);
      }
    }
    const line = this.lines.get(name) ?? { running: 0, places: 1, waiting: [], largeUntilMs: 0, failedAtMs: 0 };
    this.lines.set(name, line);
    return line;
  }
}

function startNext(line: Line): void {
  for (const start of line.waiting.splice(0, Math.max(line.places - line.running, 0))) {
    line.running += 1;
    start();
  }
}
