// What a SKU's balance would be had its receipts been right. It reads what never changes, so it needs no lock.
import { format } from "mysql2/promise";
import { both, IdsByShop, type Read, readByIds, readRows } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { IS_VALUED } from "../../db/queries/ledger/values";
import { costChanges } from "../../db/schema/catalogue";
import { toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { atCost, type Balance, book, type Movement, NOTHING_OWNED, purchaseOf } from "../../stock/numbers/worth";
import type { DeliveryRecord, ReceiptLine } from "../../stock/records/delivery";
import type { LedgerKind } from "../../stock/records/ledger";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import { readBalance } from "./balances";
import { paidFor, STORED_ROW, type StoredRow } from "./old-receipts";
import { looksBack, Origins } from "./origins";
import type { Traded } from "./set-costs";

export type Ask = <Value>(read: Read<Value>) => Promise<Value>;

/** One SKU's. */
export interface Corrections {
  /** What each corrected receipt should have brought, by the `seq` of its header. */
  receipts: Map<number, ReceiptLine[]>;
  /** Of the last correction's step. */
  lastSeq: number;
}

/** A receipt has been corrected since the replay began. */
export class OutdatedReplay extends Error {}

/** More than a step can have. */
const SLICE_ROWS = 5_000;
const COST = selection(costChanges, ["id", "afterSeq", "cause", "owned", "worth", "unitCost", "sold", "returned"]);
const FIGURE_OF: Partial<Record<LedgerKind, keyof Traded>> = {
  ship: "sold",
  unship: "sold",
  return: "returned",
  unreturn: "returned",
};

export class Replay {
  balance: Balance = NOTHING_OWNED;
  /** What shipments and returns should have changed the worth by, less what has been booked for them. */
  readonly traded: Traded = { sold: 0n, returned: 0n };
  private afterSeq = 0;
  private afterCostId = 0;
  private costSetSeq = 0;
  /** By `seq`: the values that come out otherwise than they were booked. */
  private readonly restated = new Map<number, bigint | null>();
  private readonly ofSku: string;

  constructor(
    private readonly shopId: number,
    private readonly key: string,
    private readonly corrections: Corrections,
  ) {
    this.ofSku = format("shop_id = ? AND sku_key = ?", [shopId, key]);
  }

  /** Takes the books as they stood before the first corrected receipt, or if `isWhole` before worth was kept. */
  async start(ask: Ask, isWhole: boolean): Promise<void> {
    const starts = [...this.corrections.receipts.keys()];
    if (isWhole || starts.length === 0) {
      const [first] = await ask(
        readRows(`SELECT COALESCE((SELECT step_seq FROM ledger FORCE INDEX (by_sku) WHERE ${this.ofSku}
          AND owned IS NOT NULL ORDER BY seq LIMIT 1), last_seq + 1) FROM skus WHERE ${this.ofSku}`),
      );
      starts.push(Number(first?.[0] ?? 1));
    }
    const untilSeq = starts.reduce((least, seq) => Math.min(least, seq));
    const [[last], costs] = await ask(
      both(
        readRows(`SELECT seq, owned, worth, unit_cost FROM ledger FORCE INDEX (by_sku)
          WHERE ${this.ofSku} AND seq < ${untilSeq} AND ${IS_VALUED} ORDER BY seq DESC LIMIT 1`),
        readRows(this.selectCosts(untilSeq - 1)),
      ),
    );
    const [seq = 0, owned = 0, worth = null, unitCost = null] = (last ?? []) as [number, number | null, string, string];
    let units = owned ?? 0;
    while (owned === null && this.afterSeq < untilSeq - 1) {
      const lastSeq = (await this.endOfSlice(ask, untilSeq - 1)) ?? untilSeq - 1;
      for (const { change } of await this.readRows(ask, lastSeq)) units += change;
      this.afterSeq = lastSeq;
    }
    const changes = costs.map((values) => COST.parse(values));
    const cost = changes.at(-1);
    if (cost?.owned != null && cost.afterSeq >= seq) this.balance = readBalance(units, cost);
    else if (owned) this.balance = readBalance(owned, { worth, unitCost });
    else this.balance = atCost(units, toMinorOrNull(last && owned === 0 ? unitCost : cost?.unitCost));
    this.costSetSeq = changes.findLast(({ cause }) => cause === "person")?.afterSeq ?? 0;
    [this.afterSeq, this.afterCostId] = [untilSeq - 1, cost?.id ?? 0];
  }

  /** Goes on by a slice, no further than `lastSeq`, which MySQL must have. Says whether it has got there. */
  async advance(ask: Ask, lastSeq: number): Promise<boolean> {
    const endSeq = (await this.endOfSlice(ask, lastSeq)) ?? lastSeq;
    const rows = await this.readRows(ask, endSeq);
    const costs = (await ask(readRows(this.selectCosts(endSeq)))).map((values) => COST.parse(values));
    const origins = new Origins(this.restated);
    for (const row of rows) if (looksBack(row.kind)) origins.expect(row);
    const orderedAt = new Map<string, string | undefined>();
    await ask(both(origins.stored(), this.readOrderedCosts(rows, orderedAt)));

    const events: [place: number, apply: () => void][] = [];
    for (const [stepSeq, own] of groupBy(rows, ({ stepSeq }) => stepSeq))
      events.push([stepSeq, () => this.applyStep(stepSeq, own, origins, orderedAt)]);
    for (const [seq, lines] of this.corrections.receipts)
      if (seq > this.afterSeq && seq <= endSeq) events.push([seq, () => this.receive(lines)]);
    for (const { cause, afterSeq, unitCost } of costs)
      if (cause === "person") events.push([afterSeq + 0.5, () => this.setCost(afterSeq, unitCost)]);
    for (const cost of costs)
      for (const figure of ["sold", "returned"] as const) this.traded[figure] -= toMinor(cost[figure] ?? "0");
    for (const [, apply] of events.sort(([a], [b]) => a - b)) apply();
    [this.afterSeq, this.afterCostId] = [endSeq, costs.at(-1)?.id ?? this.afterCostId];
    return endSeq === lastSeq;
  }

  private applyStep(
    stepSeq: number,
    rows: StoredRow[],
    origins: Origins,
    orderedAt: Map<string, string | undefined>,
  ): void {
    const { kind, isOld, reference } = rows[0] as StoredRow;
    if (kind === "correct" && stepSeq > this.corrections.lastSeq) throw new OutdatedReplay();
    if (kind === "correct" || this.corrections.receipts.has(stepSeq)) return;
    if (kind === "receive" && isOld) {
      const change = sumOf(rows, (row) => row.change);
      this.apply({ change, priced: paidFor(rows, orderedAt.get(reference)), isPaid: true });
      return;
    }
    for (const row of rows) {
      // An old return came back at the average.
      const value = this.apply(isOld ? { change: row.change } : origins.movementOf(row, this.costSetSeq));
      if (value === row.value) continue;
      this.restated.set(row.seq, value);
      const figure = FIGURE_OF[row.kind];
      if (figure) this.traded[figure] += (value ?? 0n) - (row.value ?? 0n);
    }
  }

  /** As a receipt books them: the good units, and then the damaged. */
  private receive(lines: ReceiptLine[]): void {
    const good = lines.map(({ quantity, damaged, unitCost }) => ({ units: quantity - damaged, unitCost }));
    const damaged = lines.map(({ damaged, unitCost }) => ({ units: damaged, unitCost }));
    for (const lots of [good, damaged]) this.apply(purchaseOf(lots));
  }

  private setCost(afterSeq: number, unitCost: string | null): void {
    this.balance = atCost(this.balance.owned, toMinorOrNull(unitCost));
    this.costSetSeq = afterSeq;
  }

  private apply(movement: Movement): bigint | null {
    const { after, value } = book(this.balance, movement);
    this.balance = after;
    return value;
  }

  /** Between two steps. Undefined where all that is left fits in one slice. */
  private async endOfSlice(ask: Ask, lastSeq: number): Promise<number | undefined> {
    const [next] = await ask(
      readRows(`SELECT step_seq FROM ledger WHERE shop_id = ${this.shopId} AND seq = (
        SELECT seq FROM ledger FORCE INDEX (by_sku) WHERE ${this.ofSku} AND seq > ${this.afterSeq} AND seq <= ${lastSeq}
        ORDER BY seq LIMIT 1 OFFSET ${SLICE_ROWS})`),
    );
    return next && Number(next[0]) - 1;
  }

  private async readRows(ask: Ask, lastSeq: number): Promise<StoredRow[]> {
    const rows = await ask(
      readRows(`SELECT ${STORED_ROW.sql} FROM ledger FORCE INDEX (by_sku)
        WHERE ${this.ofSku} AND seq > ${this.afterSeq} AND seq <= ${lastSeq} AND ${IS_VALUED} ORDER BY seq`),
    );
    return rows.map(STORED_ROW.parse);
  }

  private selectCosts(lastSeq: number): string {
    return `SELECT ${COST.sql} FROM cost_changes FORCE INDEX (by_sku)
      WHERE ${this.ofSku} AND id > ${this.afterCostId} AND after_seq <= ${lastSeq} ORDER BY id`;
  }

  /** The SKU's cost in the purchase order of each old receipt, by its id. */
  private readOrderedCosts(rows: StoredRow[], into: Map<string, string | undefined>): Read<void> {
    const ids = rows.filter(({ kind, isOld }) => kind === "receive" && isOld).map(({ reference }) => reference);
    return readByIds(
      IdsByShop.of(this.shopId, ids),
      "id",
      (match) => `SELECT id, record FROM deliveries WHERE ${match}`,
      ([id, record]) => {
        const { lines }: DeliveryRecord = JSON.parse(`${record}`);
        into.set(`${id}`, lines.find(({ sku }) => sku === this.key)?.unitCost);
      },
    );
  }
}
