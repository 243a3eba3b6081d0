import type { AuditProblem, Correction, RebuildCause, RecordKindName, RecordPlace } from "../installation/audit";
import type { DatabaseView } from "../installation/shards";
import type { Actor } from "../records/ledger";

export interface Rebuild {
  atMs: number;
  cause: RebuildCause;
  durationMs: number;
}

/** A MySQL number that had been changed behind the engine's back, as the ledger now explains it. */
export interface Reconciliation {
  seq: number;
  atMs: number;
  sku: string;
  actualChange: number;
  availableChange: number;
  actual: number;
  available: number;
  actor: Actor;
  /** What was found. */
  note: string | null;
}

/** A count, with the first few. */
export interface Problems {
  problemCount: number;
  problems: AuditProblem[];
}

export interface Repair extends Problems {
  id: number;
  atMs: number;
  actor: Actor;
}

export interface AuditView extends Problems {
  atMs: number;
  skusChecked: number;
  /** The first few of the values that Repair will write. */
  corrections: Correction[];
  correctionCount: number;
}

export interface SyncHistory {
  /** The latest of the shop's shard, which other shops may share. */
  flush: { operations: number; ms: number } | null;
  rebuilds: Rebuild[];
  reconciliations: Reconciliation[];
  repairs: Repair[];
}

export interface PlacementView {
  /** The shop's. */
  shard: number;
  movingTo: string | null;
  databases: DatabaseView[];
}

/** A part is null while a store that it needs is away. */
export interface SyncView {
  redisMs: number | null;
  mysqlMs: number | null;
  backlog: { waiting: number; oldestAgeMs: number | null } | null;
  history: SyncHistory | null;
  /** Null in an installation with one database. */
  placement: PlacementView | null;
}

type Key = `problem.${AuditProblem["kind"] | "missing_in_redis" | "details_differ" | "held_differs"}`;

type Translate<Name> = (key: Name, values: Record<string, number | string>) => string;

export const STORE_NAMES = { mysql: "MySQL", redis: "Redis" } as const;

export function nameRecord(t: Translate<`record.${RecordKindName}`>, { record, id }: RecordPlace): string {
  return t(`record.${record}`, { id: id.replaceAll("\n", " / ") });
}

/** In the words of the Sync page's catalogue, which the command uses too. */
export function describeProblem(t: Translate<Key>, problem: AuditProblem): string {
  if ("record" in problem) return t(`problem.${problem.kind}`, { store: problem.store });
  const { mysql } = problem;
  const against = (other: typeof mysql): Record<string, number> => ({
    ...mysql,
    otherActual: other.actual,
    otherAvailable: other.available,
  });
  switch (problem.kind) {
    case "out_of_range":
      return t("problem.out_of_range", { ...mysql });
    case "ledger_differs":
      return t("problem.ledger_differs", against(problem.ledger));
    case "stores_differ": {
      const { redis } = problem;
      if (!redis) return t("problem.missing_in_redis", { ...mysql });
      const sameNumbers = redis.actual === mysql.actual && redis.available === mysql.available;
      return t(sameNumbers ? "problem.details_differ" : "problem.stores_differ", against(redis));
    }
    case "orders_differ": {
      const pending = mysql.actual - mysql.available;
      return pending === problem.orders.pending
        ? t("problem.held_differs", { held: problem.held, ordered: problem.orders.held })
        : t("problem.orders_differ", { pending, ordered: problem.orders.pending });
    }
  }
}
