interface Numbers {
  actual: number;
  available: number;
}

/** What is wrong with one SKU. `mysql` is always the SKU's row. */
export type AuditProblem = { sku: string; mysql: Numbers } & (
  | { kind: "out_of_range" }
  /** `redis` is null where Redis has lost the SKU. */
  | { kind: "stores_differ"; redis: Numbers | null }
  | { kind: "ledger_differs"; ledger: Numbers }
  | { kind: "orders_differ"; held: number; orders: { pending: number; held: number } }
);

export interface AuditReport {
  problems: AuditProblem[];
  skusChecked: number;
}

export const REBUILD_CAUSES = [
  "first_load",
  "keys_missing",
  "load_abandoned",
  "script_error",
  "history_lost",
  "numbers_differ",
  "write_rejected",
  "repair",
] as const;
export type RebuildCause = (typeof REBUILD_CAUSES)[number];
