import { all, type Read } from "../../db/plain-mysql";
import type { LogEntry } from "../protocol/log";
import { RECORD_MODULES } from "../records";
import type { Writer } from "../records/kind";
import { type Checkpoint, takeSeqs } from "./checkpoint";

/** Checks some entries' steps against MySQL one by one, and collects the rows that they come to. */
export class WriteSet {
  /** What MySQL holds of all that the steps touch. It must be read under the checkpoint's lock, before `statements`. */
  readonly stored: Read<unknown>;
  private readonly writers: Writer[];

  constructor(private readonly entries: LogEntry[]) {
    const steps = entries.flatMap((entry) => entry.steps);
    this.writers = RECORD_MODULES.map((kind) => kind.writer(steps));
    this.stored = all(this.writers.map((writer) => writer.stored));
  }

  /** Moves the checkpoint's counters along. Throws `StoresDiffer` for a step that does not start from what MySQL has. */
  statements(checkpoint: Checkpoint): string[] {
    for (const { steps, atMs: decidedAtMs } of this.entries) {
      for (const step of steps) {
        const headlines = step.headline ? 1 : 0;
        const { seq, atMs } = takeSeqs(checkpoint, Math.max(headlines + step.moves.length, 1), decidedAtMs);
        const stamp = { shopId: Number(step.shop), seq, firstRowSeq: seq + headlines, atMs, decidedAtMs };
        for (const writer of this.writers) writer.add(step, stamp);
      }
    }
    return this.writers.flatMap((writer) => writer.statements());
  }
}
