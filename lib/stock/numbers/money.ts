import { z } from "zod";
import { sumOf } from "../../util/sum-of";
import { fromMinor, shareOf, toMinor } from "./decimal";

const error = 'Must be a decimal string such as "12.50": not negative, with a dot, and with at most four places';
export const Cost = z
  .string({ error })
  .regex(/^\d{1,10}(\.\d{1,4})?$/, { error })
  .overwrite((amount) => (/^\d+(\.\d{1,4})?$/.test(amount) ? fromMinor(toMinor(amount)) : amount));

export interface Lot {
  units: number;
  unitCost: string;
}

/** By units, of which there must be some. Rounded half up. */
export function meanCost(lots: Lot[]): string {
  const total = lots.reduce((sum, lot) => sum + BigInt(lot.units) * toMinor(lot.unitCost), 0n);
  const units = sumOf(lots, (lot) => lot.units);
  return fromMinor(shareOf(total, 1, units));
}

/** A first cost applies to all the units owned. */
export function averageCost(owned: { units: number; unitCost: string | null }, bought: Lot): string {
  return meanCost([{ units: owned.units, unitCost: owned.unitCost ?? bought.unitCost }, bought]);
}
