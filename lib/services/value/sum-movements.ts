// A period's figures: what was owned at its end, and the rows that led there.
import { seqRangesOf } from "../../db/queries/ledger/times";
import { COST_CHANGE_IN, IS_VALUED, LOSS_REASON, OWNED_CHANGE, ROW_FIGURE } from "../../db/queries/ledger/values";
import { fromMinorOrNull, toMinorOrNull } from "../../stock/numbers/decimal";
import { REASONS, type Reason } from "../../stock/records/ledger";
import { FIGURES, type Figure, type FigureName, type Figures, signOf } from "../../stock/views/movements";
import { type Owned, readOwned } from "./holdings";
import { costChangeSlices, type OldCosts, readOldCosts } from "./old-costs";
import { ledgerSlices, type Snapshot, selectRows } from "./snapshot";

const indexOf = (name: FigureName): number => FIGURES.indexOf(name);
const [OPENING, RECEIVED, LOST] = [indexOf("opening"), indexOf("received"), indexOf("lost")];
const [SOLD, RETURNED] = [indexOf("sold"), indexOf("returned")];
const [REVALUED, CLOSING] = [indexOf("revalued"), indexOf("closing")];

/** Either end may be open. `untilMs` itself is outside it. */
export interface Period {
  fromMs?: number;
  untilMs?: number;
}

/** By a figure's index, followed by the losses for each reason that there are. All are changes: what went is negative. */
export class Tally {
  readonly units: number[] = FIGURES.map(() => 0);
  /** Null until something with a cost has been added. */
  readonly values: (bigint | null)[] = FIGURES.map(() => null);
  /** Where its cost changed in the period. */
  hadCost?: boolean;

  constructor(readonly key: string) {}

  add(index: number, units: number, value: bigint | null): void {
    this.units[index] = (this.units[index] ?? 0) + units;
    if (value !== null) this.values[index] = (this.values[index] ?? 0n) + value;
  }

  get hasCost(): boolean {
    return this.values[CLOSING] !== null;
  }

  hasLost(reason: Reason): boolean {
    return Boolean(this.units[indexOfLoss(reason)] || this.values[indexOfLoss(reason)]);
  }

  /** Works the opening out from the closing. */
  close({ units, worth }: Owned): void {
    let [before, worthBefore] = [units, worth ?? 0n];
    for (let index = OPENING + 1; index < CLOSING; index++) {
      before -= this.units[index] ?? 0;
      worthBefore -= this.values[index] ?? 0n;
    }
    this.add(CLOSING, units, worth);
    this.add(OPENING, before, (this.hadCost ?? worth !== null) || worthBefore !== 0n ? worthBefore : null);
  }

  /** In a total, what has no cost adds nothing. */
  figures(isTotal: true): Figures<string>;
  figures(): Figures;
  figures(isTotal = false): Figures {
    const everHadCost = this.values.some((value) => value !== null);
    const figureAt = (index: number, sign: number): Figure => {
      const units = this.units[index] ?? 0;
      const value = this.values[index] ?? (isTotal || (units === 0 && everHadCost) ? 0n : null);
      return { units: sign * units || 0, value: fromMinorOrNull(value && BigInt(sign) * value) };
    };
    const named = Object.fromEntries(FIGURES.map((name, index) => [name, figureAt(index, signOf(name))]));
    const lostByReason = REASONS.flatMap((reason) =>
      this.hasLost(reason) ? { reason, ...figureAt(indexOfLoss(reason), -1) } : [],
    );
    return { ...(named as Record<FigureName, Figure>), lostByReason };
  }
}

function indexOfLoss(reason: Reason): number {
  return FIGURES.length + REASONS.indexOf(reason);
}

export interface Summary {
  /** In order of `skuKey`: the SKUs that had units, or whose units or worth changed. */
  all: Tally[];
  totals: Figures<string>;
  skusWithoutCost: number;
}

type Money = string | null;
type Flow = [Buffer, FigureName, Reason, oldAtMs: number | null, units: string, value: Money, revalued: Money];
type CostChange = [key: Buffer, hadCost: number, revalued: Money, received: Money, sold: Money, returned: Money];

export async function sumMovements(snapshot: Snapshot, period: Period): Promise<Summary> {
  const { db, shopId } = snapshot;
  const { fromMs, untilMs } = period;
  const moved = new Map<string, Tally>();
  const tallyOf = (key: string): Tally => moved.get(key) ?? (moved.set(key, new Tally(key)).get(key) as Tally);

  let oldCosts: OldCosts | undefined;
  for await (const slice of ledgerSlices(snapshot, await seqRangesOf(db, shopId, fromMs, untilMs))) {
    const flows = await selectRows<Flow>(
      snapshot,
      `SELECT sku_key, ${ROW_FIGURE}, ${LOSS_REASON}, IF(owned IS NULL, at_ms, NULL),
          SUM(${OWNED_CHANGE}), SUM(value), SUM(revalued)
        FROM ${slice} AND ${IS_VALUED} GROUP BY 1, 2, 3, 4`,
    );
    for (const [key, figure, reason, oldAtMs, change, amount, revalued] of flows) {
      const [tally, index, units] = [tallyOf(`${key}`), indexOf(figure), Number(change)];
      let value = toMinorOrNull(amount);
      if (oldAtMs !== null) {
        oldCosts ??= await readOldCosts(snapshot, fromMs);
        const unitCost = oldCosts(tally.key, Number(oldAtMs));
        value = unitCost && BigInt(units) * unitCost;
      }
      tally.add(index, units, value);
      if (index === LOST) tally.add(indexOfLoss(reason), units, value);
      tally.add(REVALUED, 0, toMinorOrNull(revalued));
    }
  }
  const columns = `sku_key, had_cost, ${COST_CHANGE_IN.revalued}, received, sold, returned`;
  for await (const changes of costChangeSlices<CostChange>(snapshot, columns, withinPeriod(period))) {
    for (const [, key, hadCost, revalued, received, sold, returned] of changes) {
      const tally = tallyOf(`${key}`);
      tally.hadCost ??= hadCost === 1;
      tally.add(REVALUED, 0, toMinorOrNull(revalued));
      tally.add(RECEIVED, 0, toMinorOrNull(received));
      tally.add(SOLD, 0, toMinorOrNull(sold));
      tally.add(RETURNED, 0, toMinorOrNull(returned));
    }
  }

  const [all, totals] = [[] as Tally[], new Tally("")];
  for await (const slice of readOwned(snapshot, untilMs === undefined ? undefined : untilMs - 1)) {
    for (const owned of slice) {
      const tally = moved.get(owned.key) ?? new Tally(owned.key);
      tally.close(owned);
      if (!tally.units.some(Boolean) && !tally.values.some(Boolean)) continue;
      all.push(tally);
      tally.units.forEach((units, index) => {
        totals.add(index, units, tally.values[index] ?? null);
      });
    }
  }
  return { all, totals: totals.figures(true), skusWithoutCost: all.filter(({ hasCost }) => !hasCost).length };
}

/** Of `cost_changes`. */
export function withinPeriod({ fromMs, untilMs }: Period): string {
  return `at_ms >= ${fromMs ?? 0} AND at_ms < ${untilMs ?? Number.MAX_SAFE_INTEGER}`;
}
