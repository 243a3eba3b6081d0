// A return comes back at the cost at which it left, and a mend takes back the value of the row that it mends.
import { all, IdsByShop, NOTHING_TO_READ, type Read, readByIds } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { OWNED_CHANGE, ROW_VALUE } from "../../db/queries/ledger/values";
import { rowsOfSteps } from "../../db/queries/orders/orders";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import { shareOf, toMinorOrNull } from "../../stock/numbers/decimal";
import { type Amount, type Movement, type PaidLot, purchaseOf } from "../../stock/numbers/worth";
import type { LedgerKind } from "../../stock/records/ledger";
import { fieldOf } from "../protocol/keys";

/** A ledger row, as far as its value depends on it. `change` is to the units owned. */
export interface Row {
  shopId: number;
  skuKey: string;
  seq: number;
  kind: LedgerKind;
  quantity: number;
  change: number;
  orderId?: string | null;
  mends?: number | null;
  lots?: PaidLot[] | null;
}

export type BookedRow = Row & { value: bigint | null };

const REVERSALS: LedgerKind[] = ["unship", "unreturn", "undo"];
const OF_ORDERS: LedgerKind[] = ["ship", "unship", "return", "unreturn"];
const ROW = selection(ledger, ["shopId", "skuKey", "seq", "stepSeq", "kind", "quantity", "orderId", "mends", "lots"]);
const ORDER = selection(orders, ["shopId", "steps", "lines"]);

export const BOOKED_ROW = {
  sql: `${OWNED_CHANGE}, ${ROW_VALUE}, ${ROW.sql}`,
  parse: (values: unknown[], offset = 0): BookedRow & { stepSeq: number } => ({
    ...ROW.parse(values, offset + 2),
    change: Number(values[offset]),
    value: toMinorOrNull(values[offset + 1] as string | null),
  }),
};

export function looksBack(kind: LedgerKind): boolean {
  return kind === "return" || REVERSALS.includes(kind);
}

/** The earlier rows that some rows' values depend on. */
export class Origins {
  private readonly returned = new IdsByShop();
  private readonly returnedKeys = new IdsByShop();
  private readonly mended = new IdsByShop();
  private readonly bySeq = new Map<string, BookedRow>();
  private readonly byOrder = new Map<string, BookedRow[]>();

  /** `restated` has, by `seq`, the values that stand in for those booked. */
  constructor(private readonly restated?: ReadonlyMap<number, bigint | null>) {}

  /** Each row that looks back must be named before `stored` is read. */
  expect({
    shopId,
    skuKey,
    kind,
    orderId,
    mends,
  }: Pick<Row, "shopId" | "skuKey" | "kind" | "orderId" | "mends">): void {
    if (mends && REVERSALS.includes(kind)) this.mended.add(`${shopId}`, `${mends}`);
    if (kind !== "return" || orderId == null) return;
    this.returned.add(`${shopId}`, orderId);
    this.returnedKeys.add(`${shopId}`, skuKey);
    this.byOrder.set(poolOf({ shopId, skuKey, orderId }), []);
  }

  stored(): Read<unknown> {
    const placed: ReturnType<typeof ORDER.parse>[] = [];
    const select = (match: string): string =>
      `SELECT ${BOOKED_ROW.sql} FROM ledger FORCE INDEX (PRIMARY) WHERE ${match}`;
    const ofOrders = (match: string): string =>
      select(`${rowsOfSteps(placed)} AND (${match}) AND (${this.returnedKeys.match("sku_key")})
        AND kind IN ('${OF_ORDERS.join("', '")}') ORDER BY shop_id, seq`);
    const first = all([
      readByIds(this.mended, "seq", select, (values) => {
        const row = BOOKED_ROW.parse(values);
        this.bySeq.set(fieldOf(row.shopId, `${row.seq}`), row);
      }),
      readByIds(
        this.returned,
        "id",
        (match) => `SELECT ${ORDER.sql} FROM orders FORCE INDEX (by_id) WHERE ${match}`,
        (values) => placed.push(ORDER.parse(values)),
      ),
    ]);
    const next = (): Read<unknown> =>
      placed.length === 0
        ? NOTHING_TO_READ
        : readByIds(this.returned, "order_id", ofOrders, (values) => this.add(BOOKED_ROW.parse(values)));
    return { ...first, next };
  }

  /** Also for a row that MySQL does not have yet. They must come in order. */
  add(row: BookedRow): void {
    if (OF_ORDERS.includes(row.kind)) this.byOrder.get(poolOf(row))?.push(row);
  }

  /** The earliest row that this one's value depends on. */
  firstOf(row: Row): BookedRow | undefined {
    return row.kind === "return" ? this.byOrder.get(poolOf(row))?.[0] : this.mendedBy(row);
  }

  /** `costSetSeq` is the place of the last cost that a person set before the row. */
  movementOf(row: Row, costSetSeq: number): Movement {
    const { kind, change, lots } = row;
    if (lots) return { ...purchaseOf(lots), change };
    if (kind === "return") return { change, priced: takeFrom(this.outBefore(row), change) };
    const mended = this.mendedBy(row);
    if (!mended || mended.change === 0) return { change };
    const own = this.valueOf(mended);
    const priced = { units: change, value: shareOf(own ?? 0n, change, mended.change) };
    return { change, priced, keepsCost: own === null || mended.seq <= costSetSeq };
  }

  private mendedBy({ shopId, kind, mends }: Row): BookedRow | undefined {
    return REVERSALS.includes(kind) ? this.bySeq.get(fieldOf(shopId, `${mends}`)) : undefined;
  }

  private valueOf({ seq, value }: BookedRow): bigint | null {
    return this.restated?.has(seq) ? (this.restated.get(seq) ?? null) : value;
  }

  /** Of the SKU's units that are with the order's buyer, those that left with a value. */
  private outBefore(row: Row): Amount {
    let out: Amount = { units: 0, value: 0n };
    const effects = new Map<number, Amount>();
    for (const earlier of this.byOrder.get(poolOf(row)) ?? []) {
      if (earlier.seq >= row.seq) break;
      const { kind, quantity, mends, seq } = earlier;
      const [own, undone] = [this.valueOf(earlier), effects.get(mends ?? 0)];
      let effect: Amount | undefined;
      if (kind === "ship") effect = own === null ? undefined : { units: quantity, value: -own };
      // Units that were not put back in stock take their share too.
      else if (kind === "return") effect = negated(takeFrom(out, quantity));
      else if (undone) effect = negated(takeFrom(undone, quantity));
      if (!effect) continue;
      effects.set(seq, effect);
      const [units, value] = [out.units + effect.units, out.value + effect.value];
      out = { units: Math.max(units, 0), value: units > 0 && value > 0n ? value : 0n };
    }
    return out;
  }
}

function poolOf({ shopId, skuKey, orderId }: Pick<Row, "shopId" | "skuKey" | "orderId">): string {
  return JSON.stringify([shopId, skuKey, orderId]);
}

/** Up to so many of its units, with their share of its value. */
function takeFrom(amount: Amount, most: number): Amount {
  if (Math.abs(amount.units) <= most) return amount;
  const units = Math.sign(amount.units) * most;
  return { units, value: shareOf(amount.value, units, amount.units) };
}

function negated({ units, value }: Amount): Amount {
  return { units: -units, value: -value };
}
