// What is left to undo of some ledger rows, and how much of that the stock allows.
import type { Database } from "../../db/driver/database";
import { findFilledSince } from "../../db/queries/fills";
import { type LedgerRow, placeOf } from "../../db/queries/ledger/ledger";
import { findLocations } from "../../db/queries/locations";
import { findSkuRows, skuSlices } from "../../db/queries/skus";
import type { Line } from "../../stock/commands";
import { MAX_LINES } from "../../stock/limits";
import { MAIN, type StoredLocation, unitsByLocation } from "../../stock/records/location";
import type { LineProblem, Refusal } from "../../stock/results";

/** Units to take `from` a location, to put `to` one, or both. `mends` is the `seq` of the row that this reverses. */
export interface Leg {
  key: string;
  mends: number;
  units: number;
  from?: string;
  to?: string;
  /** The key of the bundle that an order had them in. */
  of?: string;
}

export interface FittedLeg extends Leg {
  possible: number;
  problem?: LineProblem;
}

/** Of one step's `rows`, less what the rows of its `undos` took back. Gains come first, since they make room. */
export function legsLeft(rows: LedgerRow[], undos: LedgerRow[]): Leg[] {
  const undone = new Map<number | null, number>();
  // A move's two rows say the same.
  for (const row of undos.filter((each) => each.kind !== "move" || changeOf(each) > 0))
    undone.set(row.mends, (undone.get(row.mends) ?? 0) + unitsOf(row));
  const legs = rows.flatMap((row, index): Leg | [] => {
    const [{ location }, change] = [placeOf(row), changeOf(row)];
    const units = unitsOf(row) - (undone.get(row.seq) ?? 0);
    if (units <= 0 || (row.kind === "move" && change < 0)) return [];
    const leg = { key: row.skuKey, mends: row.seq, units, ...(row.bundleKey && { of: row.bundleKey }) };
    if (row.kind === "move") return { ...leg, from: location, to: placeOf(rows[index - 1] ?? row).location };
    return change < 0 ? { ...leg, to: location } : { ...leg, from: location };
  });
  return legs.sort((a, b) => Number(a.from !== undefined) - Number(b.from !== undefined));
}

function changeOf({ unitsChange, actualChange }: LedgerRow): number {
  return unitsChange ?? actualChange;
}

/** A return that was not restocked changed no units. */
function unitsOf(row: LedgerRow): number {
  return row.quantity || Math.abs(changeOf(row));
}

export function countSteps(rows: LedgerRow[]): number {
  return new Set(rows.map(({ stepSeq }) => stepSeq)).size;
}

interface Stock {
  code: string;
  archived: boolean;
  isBundle: boolean;
  actual: number;
  pending: number;
  /** What orders were given since the step. It is not in `pending`. */
  given: number;
  units: Map<string, number>;
}

/** MySQL's stock, as the legs that have been tried on it would leave it. The engine still decides. */
export class TrialStock {
  private readonly skus = new Map<string, Stock>();
  private locations?: Map<string, StoredLocation>;

  constructor(
    private readonly db: Database,
    private readonly shopId: number,
  ) {}

  /** Units whose location has been deleted go back to `main`. `archivedToo` for a return, which any SKU takes. */
  async fit(legs: Leg[], archivedToo = false): Promise<FittedLeg[]> {
    this.locations ??= new Map(
      (await findLocations(this.db, this.shopId)).filter(({ deleted }) => !deleted).map((each) => [each.id, each]),
    );
    const unread = [...new Set(legs.map(({ key }) => key))].filter((key) => !this.skus.has(key));
    for (const some of await skuSlices(this.db, this.shopId, unread)) {
      for (const row of await findSkuRows(this.db, this.shopId, some)) {
        const { key, code, archived, actual, available, earmarked } = row;
        const pending = actual - available - earmarked;
        this.skus.set(key, {
          code,
          archived,
          isBundle: row.parts !== null,
          actual,
          pending,
          given: 0,
          units: unitsByLocation(row),
        });
      }
    }
    // Orders that were given units since the step can wait for them again.
    const owed = unread.filter((key) => this.skus.get(key)?.pending);
    const firstSeq = Math.min(...legs.map(({ mends }) => mends));
    for (const { sku, quantity } of await findFilledSince(this.db, this.shopId, owed, firstSeq)) {
      const stock = this.skus.get(sku) as Stock;
      stock.pending -= quantity;
      stock.given += quantity;
    }
    return legs
      .map((leg) => (leg.to && !this.locations?.has(leg.to) ? { ...leg, to: MAIN } : leg))
      .filter(({ from, to }) => from === undefined || from !== to)
      .map((leg) => this.take(leg, archivedToo));
  }

  /** What the legs so far take from orders, which then wait for it again. */
  waitingAgain(): Line[] {
    return [...this.skus.values()].flatMap(({ code, actual, pending, given }) => {
      const quantity = pending + given - actual;
      return quantity > 0 ? { sku: code, quantity } : [];
    });
  }

  private take(leg: Leg, archivedToo: boolean): FittedLeg {
    const { from, to, units } = leg;
    const stock = this.skus.get(leg.key);
    if (!stock || (stock.archived && !archivedToo))
      return { ...leg, possible: 0, problem: { sku: stock?.code ?? leg.key, code: "sku_not_found" } };
    const { code: sku, actual, pending } = stock;
    if (stock.isBundle && (from || to)) return { ...leg, possible: 0, problem: { sku, code: "sku_is_bundle" } };
    const sells = (id?: string): number => Number(this.locations?.get(id ?? "")?.sells ?? false);
    const onSale = sells(to) - sells(from);
    const [there, free] = [from ? (stock.units.get(from) ?? 0) : units, onSale < 0 ? actual - pending : units];
    const possible = Math.min(units, there, free);
    stock.actual += onSale * possible;
    if (from) stock.units.set(from, there - possible);
    if (to) stock.units.set(to, (stock.units.get(to) ?? 0) + possible);
    if (possible === units) return { ...leg, possible };
    const problem: LineProblem =
      free < there
        ? { sku, code: "below_pending", requested: actual - units, actual, pending }
        : { sku, code: "location_short", location: from ?? MAIN, requested: units, units: there };
    return { ...leg, possible, problem };
  }
}

/** A SKU is `below_pending` once, by what all its legs would take. */
export function refusalOfLegs(legs: FittedLeg[]): Refusal | undefined {
  const below = new Map<string, { requested: number }>();
  const lines = legs
    .flatMap(({ key, units, possible, problem }): LineProblem | [] => {
      if (problem?.code !== "below_pending") return problem ?? [];
      const [earlier, own] = [below.get(key), { ...problem }];
      if (earlier) earlier.requested -= units - possible;
      else below.set(key, own);
      return earlier ? [] : own;
    })
    .slice(0, MAX_LINES);
  return lines[0] && ({ ok: false, code: lines[0].code, lines } as Refusal);
}
