import { and, desc, eq, isNull, ne, or, type SQL } from "drizzle-orm";
import type { LedgerEntry } from "../../../stock/records/ledger";
import { MAIN } from "../../../stock/records/location";
import type { Database } from "../../driver/database";
import { skus } from "../../schema/catalogue";
import { ledger } from "../../schema/ledger";
import { skuOf } from "../skus";

export type LedgerRow = typeof ledger.$inferSelect;

export function ledgerEntry(row: LedgerRow): LedgerEntry {
  const { kind, quantity, actualChange, availableChange, actual, available, actor, reason, note, orderId, reference } =
    row;
  const numbers = { quantity, actualChange, availableChange, actual, available };
  return {
    at: new Date(row.atMs).toISOString(),
    step: `${row.stepSeq}`,
    ...(row.mends !== null && { mends: true }),
    kind,
    ...numbers,
    actor,
    reason,
    note,
    orderId,
    reference,
    ...placeOf(row),
    ...(row.waitingChange && { waitingChange: row.waitingChange }),
  };
}

/** A row of a SKU that is all at `main` does not store its location. */
export function placeOf(row: LedgerRow): Pick<LedgerEntry, "location" | "unitsChange" | "units" | "incomingChange"> {
  const incoming = row.incomingChange === null ? {} : { incomingChange: row.incomingChange };
  if (row.location === null && row.actualChange === 0 && row.kind !== "set") return incoming;
  const { location, unitsChange, units } = row;
  return {
    location: location ?? MAIN,
    unitsChange: unitsChange ?? row.actualChange,
    units: units ?? row.actual,
    ...incoming,
  };
}

/** The rows to which `placeOf` gives this location. */
export function isAtLocation(id: string): SQL | undefined {
  const implied = and(isNull(ledger.location), or(ne(ledger.actualChange, 0), eq(ledger.kind, "set")));
  return or(eq(ledger.location, id), id === MAIN ? implied : undefined);
}

/** Newest first, each with its SKU's code. `seqs` is a condition that bounds `seq`. */
export function readLedgerRows(
  db: Database,
  shopId: number,
  seqs: SQL | undefined,
  limit: number,
): Promise<{ row: LedgerRow; sku: string }[]> {
  // A left join, so that MySQL walks the ledger in order and never starts from the SKUs.
  return db
    .select({ row: ledger, sku: skus.code })
    .from(ledger, { forceIndex: "PRIMARY" })
    .leftJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), seqs))
    .orderBy(desc(ledger.seq))
    .limit(limit) as Promise<{ row: LedgerRow; sku: string }[]>;
}
