// Before worth was kept, nothing stored what a receipt cost: only the rounded average that it led to.
import { OLD_RECEIPT_EFFECT } from "../../db/queries/ledger/values";
import { toMinor } from "../../stock/numbers/decimal";
import type { Amount } from "../../stock/numbers/worth";
import { sumOf } from "../../util/sum-of";
import { BOOKED_ROW } from "./origins";

export const STORED_ROW = {
  sql: `owned IS NULL, ${OLD_RECEIPT_EFFECT} IS NOT NULL, actual, reference, ${BOOKED_ROW.sql}`,
  parse: (values: unknown[]) =>
    Object.assign(BOOKED_ROW.parse(values, 4), {
      isOld: values[0] === 1,
      movedCost: values[1] === 1,
      actual: Number(values[2]),
      reference: `${values[3]}`,
    }),
};
export type StoredRow = ReturnType<typeof STORED_ROW.parse>;

/**
 * Of one SKU's rows in such a receipt; undefined where no cost was given. It cost what was ordered if that rounds to the
 * same average, and otherwise what it added to the value.
 */
export function paidFor(rows: StoredRow[], orderedCost: string | undefined): Amount | undefined {
  const wasGiven = orderedCost !== undefined || rows.some(({ movedCost }) => movedCost);
  if (!wasGiven || rows.some(({ value }) => value === null)) return undefined;
  const units = sumOf(rows, ({ change }) => change);
  const booked = rows.reduce((sum, { value }) => sum + (value ?? 0n), 0n);
  const ordered = orderedCost === undefined ? booked : BigInt(units) * toMinor(orderedCost);
  const rounding = (units + (rows.at(-1)?.actual ?? 0)) / 2;
  return { units, value: Math.abs(Number(ordered - booked)) <= rounding ? ordered : booked };
}
