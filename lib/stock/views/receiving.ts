// What has arrived of a SKU, against its lines on the order. It has a line for each cost.
import { toMinor } from "../numbers/decimal";
import { awaited, type DeliveryLine, type ReceiptLine } from "../records/delivery";
import { totalsOf } from "./deliveries";

export const FREE = "0.0000";
/** A figure is far from the order's if it is out by more than one part in this many. */
const PARTS = 5;

export interface Arrival {
  quantity: number;
  /** These two are parts of `quantity`. */
  damaged: number;
  free?: number;
  /** Of the units that are paid for, in place of the order's. */
  unitCost?: string;
}

export type Doubt =
  { kind: "quantity"; quantity: number; left: number } | { kind: "cost"; unitCost: string; ordered: string };

export function paidLines<Line extends DeliveryLine>(own: Line[]): Line[] {
  return own.filter(({ unitCost }) => unitCost !== FREE);
}

export function usualCost(own: DeliveryLine[]): string | undefined {
  return (paidLines(own)[0] ?? own[0])?.unitCost;
}

/** Unless the seller says otherwise, the paid units come first, and then the free ones that were promised. */
export function usualFree(own: DeliveryLine[], quantity: number): number {
  const paid = totalsOf(paidLines(own)).left;
  return Math.min(Math.max(quantity - paid, 0), totalsOf(own).left - paid);
}

/** A receipt's line for each cost. The free one leads, so that paid units beyond the order cannot take its place. */
export function splitArrival(own: DeliveryLine[], arrival: Arrival): Omit<ReceiptLine, "sku">[] {
  const { quantity, unitCost } = arrival;
  const paid = paidLines(own);
  if (paid.length === 0) return [{ quantity, damaged: arrival.damaged, unitCost: unitCost ?? FREE }];
  const free = arrival.free ?? usualFree(own, quantity);
  const byCost = new Map<string | undefined, number>();
  const add = (cost: string | undefined, units: number): unknown => byCost.set(cost, (byCost.get(cost) ?? 0) + units);
  for (const [line, units] of shareByCost(paid, quantity - free, undefined, awaited))
    add(unitCost ?? line.unitCost, units);
  add(FREE, free);
  let damagedLeft = arrival.damaged;
  const lines = [...byCost].map(([cost, units]) => {
    const damaged = Math.min(damagedLeft, units);
    damagedLeft -= damaged;
    return { quantity: units, damaged, unitCost: cost };
  });
  return lines
    .filter((line) => line.quantity > 0)
    .sort((a, b) => Number(b.unitCost === FREE) - Number(a.unitCost === FREE));
}

/** Fewer units than were ordered raise no doubt: orders often come in parts. */
export function doubtsAbout(own: DeliveryLine[], { quantity, unitCost }: Arrival): Doubt[] {
  const { ordered, left } = totalsOf(own);
  const doubts: Doubt[] = (quantity - left) * PARTS > ordered ? [{ kind: "quantity", quantity, left }] : [];
  const paid = paidLines(own);
  const costs = (paid.length > 0 ? paid : own).flatMap((line) => line.unitCost ?? []);
  if (unitCost && costs[0] && costs.every((cost) => isFar(toMinor(unitCost), toMinor(cost))))
    doubts.push({ kind: "cost", unitCost, ordered: costs[0] });
  return doubts;
}

function isFar(typed: bigint, ordered: bigint): boolean {
  return (typed > ordered ? typed - ordered : ordered - typed) * BigInt(PARTS) > ordered;
}

/** As Lua's `share_by_cost`: each line up to `roomOf`. The one at their cost goes first, and takes any excess. */
export function shareByCost(
  own: DeliveryLine[],
  units: number,
  cost: string | undefined,
  roomOf: (line: DeliveryLine) => number,
): [line: DeliveryLine, units: number][] {
  const isAtCost = (line: DeliveryLine): number => Number(cost !== undefined && line.unitCost === cost);
  let rest = units;
  const shares = own
    .toSorted((a, b) => isAtCost(b) - isAtCost(a))
    .map((line): [DeliveryLine, number] => {
      const share = Math.min(rest, roomOf(line));
      rest -= share;
      return [line, share];
    });
  if (shares[0]) shares[0][1] += rest;
  return shares;
}
