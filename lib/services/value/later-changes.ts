// One way to a past moment: undo all that has happened since.
import { IS_OLD, TRANSIT_CHANGE } from "../../db/queries/ledger/values";
import { toMinor } from "../../stock/numbers/decimal";
import { UnitSums } from "../../stock/numbers/unit-sums";
import { MAIN } from "../../stock/records/location";
import { IN_TRANSIT } from "../../stock/views/valuation";
import { type Snapshot, selectRows } from "./snapshot";

type ChangeRow = [key: Buffer, location: Buffer | null, units: string, inTransit: string, worth: string, isOld: number];

export class LaterChanges {
  readonly units = new UnitSums();
  readonly worth = new Map<string, bigint>();
  /** The SKUs for which the moment is from before worth was kept. */
  readonly old = new Set<string>();
  /** Of those whose cost has changed since. */
  readonly hadCost = new Map<string, boolean>();

  constructor(private readonly snapshot: Snapshot) {}

  /** `rows` is what follows FROM. */
  async addLedger(rows: string): Promise<void> {
    const changes = await selectRows<ChangeRow>(
      this.snapshot,
      `SELECT sku_key, location, SUM(COALESCE(units_change, actual_change)), SUM(${TRANSIT_CHANGE}),
          COALESCE(SUM(value), 0) + COALESCE(SUM(revalued), 0), MAX(${IS_OLD})
        FROM ${rows} AND (actual_change <> 0 OR units_change IS NOT NULL OR incoming_change IS NOT NULL OR owned IS NOT NULL)
        GROUP BY sku_key, location`,
    );
    for (const [keyBytes, location, units, inTransit, worth, isOld] of changes) {
      const key = `${keyBytes}`;
      this.units.add(key, location ? `${location}` : MAIN, Number(units));
      this.units.add(key, IN_TRANSIT, Number(inTransit));
      this.addWorth(key, worth);
      if (Number(isOld)) this.old.add(key);
    }
  }

  async addCostChanges(atMs: number): Promise<void> {
    const changes = await selectRows<[Buffer, string | null, number | null]>(
      this.snapshot,
      `SELECT sku_key, SUM(revalued), MIN(id) = MIN(IF(had_cost, id, NULL)) FROM cost_changes FORCE INDEX (PRIMARY)
        WHERE shop_id = ${this.snapshot.shopId} AND at_ms > ${atMs} GROUP BY sku_key`,
    );
    for (const [key, worth, hadCost] of changes) {
      this.addWorth(`${key}`, worth ?? "0");
      this.hadCost.set(`${key}`, hadCost === 1);
    }
  }

  private addWorth(key: string, amount: string): void {
    this.worth.set(key, (this.worth.get(key) ?? 0n) + toMinor(amount));
  }
}
