import type { Definition, LedgerRow } from "./books";
import type { Report } from "./violation";

/** What the replay knows at one row of an order. */
interface Turn {
  /** The `seq` of the order's first row. */
  age: number;
  /** The units that the row makes pending for the order, and those that were free to take. */
  taken: number;
  availableBefore: number;
  /** The units that orders wait for after the row, less those that have come. */
  stillWaiting: number;
  limit: Definition["limit"];
}

/** The orders that wait for one SKU. */
export class Queue {
  /** What open purchase orders have yet to bring. */
  owed = 0;
  /** By the order's age. */
  private readonly units = new Map<number, number>();

  constructor(private readonly report: Report) {}

  get waiting(): number {
    return [...this.units.values()].reduce((sum, units) => sum + units, 0);
  }

  set(age: number, units: number): void {
    if (units === 0) this.units.delete(age);
    else this.units.set(age, units);
  }

  /** Call it after `set`. */
  check(row: LedgerRow, { age, taken, availableBefore, stillWaiting, limit = 0 }: Turn): void {
    const oldest = Math.min(...this.units.keys());
    const isOutOfTurn = row.kind === "fill" ? oldest < age : row.kind !== "unship" && taken > availableBefore;
    if (isOutOfTurn && this.units.size > 0)
      this.report("out of turn", `${JSON.stringify(row)} while the order of row ${oldest} waits`);
    // A mend puts orders back whatever the limit is.
    const most = limit === "incoming" ? this.owed : limit;
    if (row.kind !== "unfill" && (row.waitingChange ?? 0) > 0 && stillWaiting > most)
      this.report("over the limit", `${stillWaiting} wait, and ${most} may, at ${JSON.stringify(row)}`);
  }
}
