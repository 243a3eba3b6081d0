import type { PoolConnection } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { repairs } from "../../db/schema/repairs";
import type { AuditProblem, Correction, FieldValue, RecordPlace } from "../../stock/installation/audit";
import type { Actor } from "../../stock/records/ledger";
import type { Checkpoint } from "../commit/checkpoint";

const PROBLEMS_RECORDED = 10;

/** Where and by whom one shop's records are corrected: in a rebuild, under the shard's lock. */
export interface RepairContext {
  connection: PoolConnection;
  checkpoint: Checkpoint;
  shopId: number;
  actor: Actor;
  atMs: number;
}

export type Fields = Record<string, FieldValue>;

/** What an audit found has changed since, so it must be made again. */
export class StaleAudit extends Error {}

type Named = Omit<RecordPlace, "store"> & Partial<RecordPlace>;

/** Collects what is wrong in one shop, each value that would put it right, and the work that writes them. */
export class Findings {
  readonly problems: AuditProblem[] = [];
  readonly corrections: Correction[] = [];
  readonly fixes: ((repair: RepairContext) => Promise<void>)[] = [];
  skusChecked = 0;

  /** True where the record is not as it should be. Undefined stands for none. */
  compare(named: Named, found: Fields | undefined, right: Fields | undefined): boolean {
    if (!this.correct(named, found, right)) return false;
    const kind = found ? (right ? "record_differs" : "record_unknown") : "record_missing";
    this.problems.push({ store: "mysql", ...named, kind });
    return true;
  }

  /** The same, for a caller who has other words for the problem. */
  correct(named: Named, found: Fields | undefined, right: Fields | undefined): boolean {
    const changes = differences(found, right);
    for (const change of changes) this.corrections.push({ store: "mysql", ...named, ...change });
    return changes.length > 0;
  }

  /** It runs under the shard's lock, where orders may have moved the records since the audit's snapshot. */
  onRepair(fix: (repair: RepairContext) => Promise<void>): void {
    this.fixes.push(fix);
  }
}

export function differences(found: Fields = {}, right: Fields = {}): Pick<Correction, "field" | "found" | "right">[] {
  return Object.keys({ ...right, ...found })
    .map((field) => ({ field, found: found[field] ?? null, right: right[field] ?? null }))
    .filter((change) => change.found !== change.right);
}

/** For the Sync page, in the transaction that repairs them. */
export async function recordRepair(
  { connection, shopId, actor, atMs }: RepairContext,
  { problems }: Findings,
): Promise<void> {
  const row = {
    shopId,
    atMs,
    actor,
    problemCount: problems.length,
    problems: problems.slice(0, PROBLEMS_RECORDED),
  };
  await run(connection, insertRows(repairs, [row]));
}
