import type { Logger } from "pino";
import { within } from "../util/within";

/** The work whose failure the engine gets over, by a retry, another way or an answer of `unavailable`. */
const WORK = [
  "flush",
  "one_trip_flush",
  "joint_flush",
  "script",
  "look_up",
  "id_filter",
  "read",
  "checkout",
  "sale_refusals",
  "audit",
  "worker",
  "close",
] as const;
type Work = (typeof WORK)[number];

/** These two fail in ordinary trade too, as when an order crosses a low-stock threshold or a row is locked. */
const ROUTINE: Work[] = ["one_trip_flush", "joint_flush"];
/** A store that is away fails the same work many times a second. */
const WARN_EVERY_MS = 60_000;

/** Where every error goes that the engine does not throw on. */
export class Failures {
  /** Running totals of this process. */
  readonly counts = Object.fromEntries(WORK.map((work) => [work, 0])) as Record<Work, number>;
  private readonly warnAfterMs = new Map<Work, number>();

  constructor(private readonly log: Logger) {}

  add(work: Work, error: unknown, where: { shard?: number; shop?: number; job?: string } = {}): void {
    this.counts[work] += 1;
    const warns = !ROUTINE.includes(work) && performance.now() >= (this.warnAfterMs.get(work) ?? 0);
    if (warns) this.warnAfterMs.set(work, performance.now() + WARN_EVERY_MS);
    this.log[warns ? "warn" : "debug"]({ work, ...where, error }, "Some of the engine's work failed");
  }

  /** The value, or undefined and a failure where it rejects or takes longer than `ms`. */
  async within<Value>(work: Work, ms: number, promise: Promise<Value>): Promise<Value | undefined> {
    const [outcome] = (await within(ms, Promise.allSettled([promise]))) ?? [];
    if (outcome?.status === "fulfilled") return outcome.value;
    this.add(work, outcome?.reason ?? `No answer within ${ms} ms.`);
    return undefined;
  }
}
