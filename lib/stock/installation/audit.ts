interface Numbers {
  actual: number;
  available: number;
}

/** The kinds of record that the engine keeps. Each has a module in lib/engine/records. */
export const RECORD_KINDS = [
  "order",
  "sku",
  "sale",
  "allowance",
  "applied_id",
  "locations",
  "delivery",
  "name",
] as const;
export type RecordKindName = (typeof RECORD_KINDS)[number];

/** What is wrong with one SKU's numbers. `mysql` is always the SKU's row. */
export type SkuProblem = { sku: string; mysql: Numbers } & (
  | { kind: "out_of_range" }
  /** `redis` is null where Redis has lost the SKU. */
  | { kind: "stores_differ"; redis: Numbers | null }
  | { kind: "ledger_differs"; ledger: Numbers }
  | { kind: "orders_differ"; held: number; orders: { pending: number; held: number } }
);

/** One record in one store. */
export interface RecordPlace {
  record: RecordKindName;
  id: string;
  store: "mysql" | "redis";
}

/**
 * What is wrong with any other record, or with a SKU's other fields. MySQL's is compared with the history, and Redis's
 * with MySQL's.
 */
interface RecordProblem extends RecordPlace {
  kind: "record_differs" | "record_missing" | "record_unknown";
}

export type AuditProblem = SkuProblem | RecordProblem;

export type FieldValue = string | number | boolean | null;

/** A value that Repair will write. Null stands for none. */
export interface Correction extends RecordPlace {
  field: string;
  found: FieldValue;
  right: FieldValue;
}

/** Its values are a delivery's supplier, note or cost, or a SKU's worth. */
export function tellsOfSupply({ record, field }: Correction): boolean {
  if (record === "sku") return /^(worth|history's worth|unit cost)$/.test(field);
  return record === "delivery" && /^(supplier|note|.* unitCost)$/s.test(field);
}

export interface AuditReport {
  problems: AuditProblem[];
  corrections: Correction[];
  skusChecked: number;
}

/** Add only at the end, or MySQL copies their table. */
export const REBUILD_CAUSES = [
  "first_load",
  "keys_missing",
  "load_abandoned",
  "script_error",
  "history_lost",
  "numbers_differ",
  "write_rejected",
  "repair",
  "format_changed",
  "write_given_up",
  "moved",
] as const;
export type RebuildCause = (typeof REBUILD_CAUSES)[number];
