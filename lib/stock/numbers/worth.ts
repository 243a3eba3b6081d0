// The costing rule: what a movement does to the worth of a SKU's units. Money is in ten-thousandths.
import { MAX_COST_MINOR, shareOf, toMinor } from "./decimal";

/** Without `unitCost`, none was given. */
export interface PaidLot {
  units: number;
  unitCost?: string;
}

/** `worth` and `unitCost` are null together. Only a replay of corrected receipts can take `owned` below zero. */
export interface Balance {
  owned: number;
  worth: bigint | null;
  unitCost: bigint | null;
}

/** Both are negative for units that go. */
export interface Amount {
  units: number;
  value: bigint;
}

export interface Movement {
  change: number;
  /** Those of its units that have a value of their own. The rest come or go at the average. */
  priced?: Amount;
  /** `priced` is what was paid, which can be the SKU's first cost. */
  isPaid?: boolean;
  /** Its own value is from before the SKU's present cost, which it must leave as it is. */
  keepsCost?: boolean;
}

/** The worth has changed by `value + revalued`. */
export interface Booking {
  after: Balance;
  value: bigint | null;
  revalued: bigint;
}

export const NOTHING_OWNED: Balance = { owned: 0, worth: null, unitCost: null };
const NO_AMOUNT: Amount = { units: 0, value: 0n };

export function ownedOf(sku: { actual: number; unsellable: number; inTransit: number }): number {
  return sku.actual + sku.unsellable + sku.inTransit;
}

export function purchaseOf(lots: PaidLot[]): Movement {
  const [priced, movement] = [{ ...NO_AMOUNT }, { change: 0, isPaid: true }];
  for (const { units, unitCost } of lots) {
    movement.change += units;
    if (unitCost === undefined) continue;
    priced.units += units;
    priced.value += BigInt(units) * toMinor(unitCost);
  }
  return { ...movement, priced };
}

export function book(before: Balance, { change, priced = NO_AMOUNT, isPaid, keepsCost }: Movement): Booking {
  const owned = before.owned + change;
  if (before.worth === null) {
    if (!isPaid || priced.units <= 0) return { after: { ...before, owned }, value: null, revalued: 0n };
    const first = balanceOf(owned, shareOf(priced.value, owned, priced.units), shareOf(priced.value, 1, priced.units));
    return { after: first, value: priced.value, revalued: first.worth - priced.value };
  }
  const value = priced.value + atAverage(before, change - priced.units);
  const added = keepsCost ? atAverage(before, change) : value;
  // Units that had left before they came take their part with them.
  const worth = before.owned < 0 && owned > 0 ? shareOf(added, owned, change) : before.worth + added;
  const after = balanceOf(owned, worth, before.unitCost ?? 0n);
  return { after, value, revalued: after.worth - before.worth - value };
}

/** Every unit at one cost, or at none. */
export function atCost(owned: number, unitCost: bigint | null): Balance {
  return unitCost === null ? { ...NOTHING_OWNED, owned } : balanceOf(owned, BigInt(owned) * unitCost, unitCost);
}

/** Brings `worth` within what so many units can be worth. `lastCost` stays while there are none. */
export function balanceOf(owned: number, worth: bigint, lastCost: bigint): Balance & { worth: bigint } {
  if (owned <= 0) return { owned, worth: 0n, unitCost: within(lastCost, MAX_COST_MINOR) };
  const possible = within(worth, BigInt(owned) * MAX_COST_MINOR);
  return { owned, worth: possible, unitCost: shareOf(possible, 1, owned) };
}

function atAverage({ owned, worth, unitCost }: Balance, units: number): bigint {
  return owned > 0 ? shareOf(worth ?? 0n, units, owned) : BigInt(units) * (unitCost ?? 0n);
}

function within(minor: bigint, most: bigint): bigint {
  if (minor < 0n) return 0n;
  return minor > most ? most : minor;
}
