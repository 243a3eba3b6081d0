// An entry that fails again and again would stop its shard for good. Nobody has been answered from it, so it can go.
import { obstacleOf } from "../../db/driver/plain-mysql";
import type { LogEntry, Step } from "../protocol/log";
import { type Checkpoint, rejectionOf } from "./checkpoint";

const MAX_FAILURES = 3;
/** A step with fewer rows fails for MySQL's own reasons, so its caller may try again. */
const MANY_ROWS = 100;

/** Counts the flushes that got the shard's lock, and then failed to write what follows one checkpoint. */
export class FailedFlushes {
  private token = "";
  private count = 0;

  add({ token }: Pick<Checkpoint, "token">, error: unknown): void {
    // No other entry would do better.
    if (obstacleOf(error)) return;
    this.count = this.token === token ? this.count + 1 : 1;
    this.token = token;
  }

  /** After a failure, entries go one at a time, so that a good one is not given up with a bad one. */
  verdictAt({ token }: Checkpoint): "go_on" | "go_alone" | "give_up" {
    if (this.token !== token || this.count === 0) return "go_on";
    return this.count < MAX_FAILURES ? "go_alone" : "give_up";
  }
}

/** The step to blame if the entry cannot be committed. */
export function suspectIn({ steps }: LogEntry): Step | undefined {
  const largest = steps.reduce((most, step) => (step.moves.length > most.moves.length ? step : most));
  return largest.moves.length >= MANY_ROWS ? largest : undefined;
}

/** For the checkpoint's `rejected`. */
export function blame(entry: LogEntry): string {
  const step = suspectIn(entry);
  return step ? rejectionOf(entry.token, step.call) : "";
}
