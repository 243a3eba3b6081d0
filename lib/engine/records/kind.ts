// What each kind of record must say about itself. `index.ts` lists them.
import type { PoolConnection } from "mysql2/promise";
import { type IdsByShop, type Read, readByIds } from "../../db/driver/plain-mysql";
import type { StepHeaderFacts, stepHeaders } from "../../db/schema/ledger";
import type { AuditProblem, RecordKindName } from "../../stock/installation/audit";
import type { StepHeaderType } from "../../stock/records/events";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { Books } from "../recover/books";
import type { Fields, Findings, RepairContext } from "../recover/findings";

/** A step does not start from what MySQL holds. */
export class StoresDiffer extends Error {}

/** Where a step goes in the history. */
export interface Stamp {
  shopId: number;
  /** The step's own, which is its header's if it has one. */
  seq: number;
  firstRowSeq: number;
  /** As it is stored, and as Redis's clock had it. */
  atMs: number;
  decidedAtMs: number;
}

export type NewStepHeader = typeof stepHeaders.$inferInsert;

export function stepHeaderRow(
  step: Step,
  stamp: Stamp,
  type: StepHeaderType,
  subjectId: string,
  facts: StepHeaderFacts,
): NewStepHeader {
  const { shopId, seq, atMs } = stamp;
  return { shopId, seq, atMs, type, subjectId, actor: step.actor, reference: step.details?.reference, facts };
}

/** One kind's part of a flush. */
export interface Writer {
  /** Reads what MySQL holds of the records that the steps touch. */
  stored: Read<unknown>;
  /**
   * In place of that read, takes the rows to be as the steps or `cache` imply. Gives an SQL condition that holds if they
   * are, or undefined where they must be read.
   */
  assume?(): string | undefined;
  /** Is given every step, in order. Throws `StoresDiffer`. */
  add(step: Step, stamp: Stamp): void;
  /** Those of a generator are made as they are sent, and may still throw `StoresDiffer`. */
  statements(): Iterable<string>;
}

/** By `fieldOf`, and as Redis keeps them. */
export type Records<Value> = Map<string, Value>;

interface AnyKind<Value> {
  name: RecordKindName;
  /** `cache` is the kind's own, from one of a shard's flushes to the next. */
  writer(steps: Step[], cache: Map<string, unknown>): Writer;
  select(connection: PoolConnection, ids: IdsByShop): Promise<Records<Value>>;
  /** For a kind whose records can be large: how many bytes MySQL has of each, by `fieldOf`. */
  sizes?(ids: IdsByShop, into: Map<string, number>): Read<void>;
  /** The values that the two stores must agree on. `stored` is MySQL's record, if it has one. */
  describe(value: Value, stored: Value | undefined): Fields;
  /** For a kind whose drift has words of its own. `live` is Redis's record. */
  driftProblem?(live: Value | undefined, stored: Value): AuditProblem;
  /** Compares MySQL's records with the history, on a snapshot. */
  audit(books: Books, findings: Findings): Promise<void>;
}

/** A kind's `sizes`, for a table that has an `id`. */
export function sizesIn(table: string, bytes: string): AnyKind<unknown>["sizes"] {
  const select = (match: string): string => `SELECT shop_id, id, ${bytes} FROM ${table} WHERE ${match}`;
  return (ids, into) =>
    readByIds(ids, "id", select, ([shop, id, size]) => into.set(fieldOf(`${shop}`, `${id}`), Number(size)));
}

/** Redis has all of these that decide a new order. */
export interface ResidentKind<Value> extends AnyKind<Value> {
  key: "skus" | "sales" | "locations" | "names";
  readAll(connection: PoolConnection, shopId: number): AsyncIterable<Records<Value>>;
  /**
   * Before each load, undoes the edits of MySQL that can be seen without reading the history. `isThorough` where there
   * is a sign of one.
   */
  reconcile(repair: RepairContext, isThorough: boolean): Promise<void>;
}

/** Redis has those that changed lately, and the rest are looked up. */
export interface CachedKind<Value> extends AnyKind<Value> {
  key: "recent";
}

export type RecordModule<Value = unknown> = ResidentKind<Value> | CachedKind<Value>;
