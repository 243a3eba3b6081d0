import { z } from "zod";
import { fromMinor, toMinor } from "./decimal";

const error = 'Must be a decimal string such as "12.50": not negative, with a dot, and with at most four places';
export const Cost = z
  .string({ error })
  .regex(/^\d{1,10}(\.\d{1,4})?$/, { error })
  .overwrite((amount) => (/^\d+(\.\d{1,4})?$/.test(amount) ? fromMinor(toMinor(amount)) : amount));

interface Lot {
  units: number;
  unitCost: string;
}

/** Rounded half up. A first cost applies to all the units owned. */
export function averageCost(owned: { units: number; unitCost: string | null }, bought: Lot): string {
  const [ownedUnits, boughtUnits] = [BigInt(owned.units), BigInt(bought.units)];
  const total = ownedUnits * toMinor(owned.unitCost ?? bought.unitCost) + boughtUnits * toMinor(bought.unitCost);
  const units = ownedUnits + boughtUnits;
  return fromMinor((2n * total + units) / (2n * units));
}
