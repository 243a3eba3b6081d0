// Where units came from, so that they can go back there. Units are not told apart, so the oldest are taken first.
import { sumOf } from "../util/sum-of";
import { MAIN } from "./records/location";

export interface Share {
  location: string;
  units: number;
}

/** Takes up to `units` out of `lots`, starting with those that `isLikely`. Gives what it took of each. */
export function takeFrom<Lot extends { units: number }>(
  lots: Lot[],
  units: number,
  isLikely?: (lot: Lot) => boolean,
): Lot[] {
  const taken: Lot[] = [];
  let left = units;
  for (const lot of isLikely ? [...lots.filter(isLikely), ...lots] : lots) {
    const share = Math.min(left, lot.units);
    if (share > 0) taken.push({ ...lot, units: share });
    [lot.units, left] = [lot.units - share, left - share];
  }
  return taken;
}

/** One share for each location, in the order that they first come. */
export function byLocation(shares: Share[]): Share[] {
  const sums = new Map<string, number>();
  for (const { location, units } of shares) sums.set(location, (sums.get(location) ?? 0) + units);
  return [...sums].filter(([, units]) => units > 0).map(([location, units]) => ({ location, units }));
}

export function unitsOfShares(shares: { units: number }[]): number {
  return sumOf(shares, ({ units }) => units);
}

/**
 * Matches one SKU's returns with where it was `shipped` from. Units that came back to such a location are taken to be
 * its own. Gives the origins of each return, and of the units that are still `out`.
 */
export function traceReturns(
  shipped: Share[],
  returns: { location?: string; units: number }[],
): { origins: Share[][]; out: Share[] } {
  const out = byLocation(shipped);
  const own = returns.map(({ location, units }) =>
    takeFrom(
      out.filter((share) => share.location === location),
      units,
    ),
  );
  const origins = own.map((taken, index) => [
    ...taken,
    ...takeFrom(out, (returns[index]?.units ?? 0) - unitsOfShares(taken)),
  ]);
  return { origins, out: byLocation(out) };
}

/** Where `units` go back to: `origins`, if they are still `selling`, and otherwise Main. */
export function sendBack(origins: Share[], units: number, selling: { id: string }[]): Share[] {
  const known = takeFrom(
    origins.filter(({ location }) => selling.some(({ id }) => id === location)).map((share) => ({ ...share })),
    units,
  );
  return byLocation([...known, { location: MAIN, units: units - unitsOfShares(known) }]);
}
