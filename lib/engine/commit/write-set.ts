import { all, type Read } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { moveChanges } from "../../db/schema/shards";
import type { LogEntry } from "../protocol/log";
import { RECORD_MODULES } from "../records";
import type { Writer } from "../records/kind";
import { ChangedRows } from "./changed-rows";
import { advance, type Checkpoint, takeSeqs } from "./checkpoint";

/** For each kind of record, the rows that this process wrote last. */
export type RowCaches = Map<object, Map<string, unknown>>;

/** Checks some entries' steps against MySQL one by one, and collects the rows that they come to. */
export class WriteSet {
  /** What MySQL holds of all that the steps touch. It must be read under the checkpoint's lock, before `add`. */
  readonly stored: Read<unknown>;
  private readonly writers: Writer[];
  private readonly noted: (typeof moveChanges.$inferInsert)[] = [];

  constructor(entries: LogEntry[], caches: RowCaches = new Map()) {
    const steps = entries.flatMap((entry) => entry.steps);
    this.writers = RECORD_MODULES.map((kind) => {
      if (!caches.has(kind)) caches.set(kind, new Map());
      return kind.writer(steps, caches.get(kind) as Map<string, unknown>);
    });
    this.stored = all(this.writers.map((writer) => writer.stored));
  }

  /** In place of reading `stored`: SQL conditions that hold if MySQL has what the steps imply. Not all steps allow it. */
  assume(): string[] | undefined {
    const conditions = this.writers
      .filter(({ stored }) => stored.statements.length > 0)
      .map((writer) => writer.assume?.());
    return conditions.every((condition) => condition !== undefined) ? conditions : undefined;
  }

  /** Checks the entries' steps, and moves their shard's checkpoint past them. Throws `StoresDiffer`. */
  add(entries: LogEntry[], checkpoint: Checkpoint): this {
    const changed = checkpoint.isLeaving ? new ChangedRows() : undefined;
    for (const { steps, atMs: decidedAtMs, position, token } of entries) {
      for (const step of steps) {
        const headers = step.header ? 1 : 0;
        const { seq, atMs } = takeSeqs(checkpoint, Math.max(headers + step.moves.length, 1), decidedAtMs);
        const stamp = { shopId: Number(step.shop), seq, firstRowSeq: seq + headers, atMs, decidedAtMs };
        for (const writer of this.writers) writer.add(step, stamp);
        changed?.add(step, stamp);
      }
      advance(checkpoint, position, token);
    }
    if (changed?.hasAny) this.noted.push({ shard: checkpoint.shard, seq: checkpoint.lastSeq, rows: changed.rows });
    return this;
  }

  /** Each is made when it is asked for. `closing` follow them. */
  *statements(...closing: string[]): Generator<string> {
    for (const writer of this.writers) yield* writer.statements();
    yield* insertRows(moveChanges, this.noted);
    yield* closing;
  }
}
