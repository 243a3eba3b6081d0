import type { AuditProblem, Correction, RecordPlace } from "../../stock/installation/audit";
import type { Fields, Mending } from "../records/kind";

/** What an audit found has changed since, so it must be made again. */
export class MovedOn extends Error {}

type Named = Omit<RecordPlace, "store"> & Partial<RecordPlace>;

/** Collects what is wrong in one shop, each value that would put it right, and the work that writes them. */
export class Findings {
  readonly problems: AuditProblem[] = [];
  readonly corrections: Correction[] = [];
  readonly mends: ((mending: Mending) => Promise<void>)[] = [];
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
  mendWith(mend: (mending: Mending) => Promise<void>): void {
    this.mends.push(mend);
  }
}

export function differences(found: Fields = {}, right: Fields = {}): Pick<Correction, "field" | "found" | "right">[] {
  return Object.keys({ ...right, ...found })
    .map((field) => ({ field, found: found[field] ?? null, right: right[field] ?? null }))
    .filter((change) => change.found !== change.right);
}
