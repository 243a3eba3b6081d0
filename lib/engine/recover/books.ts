// What a shop's history comes to. It is read row by row, so memory follows SKUs and buyers, and not orders.
import type { PoolConnection } from "mysql2/promise";
import { eachRow, eachRowBySeq } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { OWNED_CHANGE } from "../../db/queries/ledger/values";
import { orders } from "../../db/schema/orders";
import { toMinor } from "../../stock/numbers/decimal";
import { UnitSums } from "../../stock/numbers/unit-sums";
import { type LedgerKind, TRANSFER_KINDS } from "../../stock/records/ledger";
import { MAIN } from "../../stock/records/location";
import {
  holdsStock,
  inStock,
  type OrderRecord,
  type OrderStatus,
  type StoredLine,
  unpackLine,
} from "../../stock/records/order";
import { buyerKey, countsForBuyer, type SaleTerms } from "../../stock/records/sale";
import { addCostChanges } from "../value/history";

export interface Books {
  /** On a snapshot. */
  connection: PoolConnection;
  shopId: number;
  /** By `skuKey`, as are the next three. */
  ledger: Map<string, LedgerTotals>;
  /** The ledger's sums at locations other than `main`. */
  units: UnitSums;
  orders: OrderTotals;
  /** What open deliveries await. The deliveries' audit fills it in. */
  incoming: Map<string, { incoming: number; inTransit: number }>;
  /** Whether each location that the ledger names sells. */
  locations: Map<string, boolean>;
}

export const NO_LEDGER = {
  rows: 0,
  lastSeq: 0,
  actual: 0,
  available: 0,
  unsellable: 0,
  incoming: 0,
  inTransit: 0,
  shipped: 0,
  returned: 0,
  cancelled: 0,
  waiting: 0,
  archived: false,
  /** Of the last row that created, archived or restored it. */
  statusSeq: 0,
  /** See `WorthTotals`. */
  worth: null as bigint | null,
  lastCost: null as bigint | null,
  oldUnits: 0,
};
export type LedgerTotals = typeof NO_LEDGER;

const SUMMED_ROWS = 100_000;
/** Which of an order's numbers a row's `quantity` changes. */
export const ORDER_UNITS: Partial<Record<LedgerKind, [field: "shipped" | "returned" | "cancelled", sign: 1 | -1]>> = {
  ship: ["shipped", 1],
  unship: ["shipped", -1],
  return: ["returned", 1],
  unreturn: ["returned", -1],
  cancel: ["cancelled", 1],
};

/** In slices of the ledger's own order, so that no statement runs long, however much history one SKU has. */
export async function sumLedger(
  connection: PoolConnection,
  shopId: number,
): Promise<Pick<Books, "ledger" | "units" | "locations">> {
  const elsewhere = new UnitSums();
  const ledger = new Map<string, LedgerTotals>();
  const locations = new Map<string, boolean>();
  for (let afterSeq = 0, count = SUMMED_ROWS; count === SUMMED_ROWS; ) {
    count = 0;
    const select = `SELECT sku_key, kind, location, SUM(worth_change), SUM(old_units), SUM(waiting_change), COUNT(*), MAX(seq), SUM(quantity), SUM(actual_change),
        SUM(available_change), SUM(COALESCE(units_change, actual_change)), SUM(incoming_change), SUM(unsellable_change)
      FROM (SELECT sku_key, kind, location, seq, quantity, actual_change, available_change, units_change, incoming_change,
          unsellable_change, waiting_change, COALESCE(value + COALESCE(revalued, 0), revalued) AS worth_change,
          IF(owned IS NULL, ${OWNED_CHANGE}, 0) AS old_units FROM ledger FORCE INDEX (PRIMARY)
        WHERE shop_id = ${shopId} AND seq > ${afterSeq} ORDER BY seq LIMIT ${SUMMED_ROWS}) slice
      GROUP BY sku_key, kind, location`;
    await eachRow(connection, select, ([key, kindName, place, worth, oldUnits, waiting, ...sums]) => {
      const [rows = 0, lastSeq = 0, quantity = 0, actual = 0, available = 0, units = 0, incoming = 0, unsellable = 0] =
        sums.map(Number);
      const [kind, location] = [kindName as LedgerKind, `${place ?? MAIN}`];
      const totals: LedgerTotals = ledger.get(`${key}`) ?? { ...NO_LEDGER };
      ledger.set(`${key}`, totals);
      count += rows;
      afterSeq = Math.max(afterSeq, lastSeq);
      totals.rows += rows;
      totals.lastSeq = Math.max(totals.lastSeq, lastSeq);
      totals.oldUnits += Number(oldUnits);
      if (worth !== null) totals.worth = (totals.worth ?? 0n) + toMinor(`${worth}`);
      totals.waiting += Number(waiting);
      totals.actual += actual;
      totals.available += available;
      totals.unsellable += unsellable;
      totals.incoming += incoming;
      if (TRANSFER_KINDS.includes(kind)) totals.inTransit += incoming;
      const [field, sign = 0] = ORDER_UNITS[kind] ?? [];
      if (field) totals[field] += sign * quantity;
      if (["create", "archive", "restore"].includes(kind) && lastSeq > totals.statusSeq) {
        [totals.archived, totals.statusSeq] = [kind === "archive", lastSeq];
      }
      if (location === MAIN) return;
      elsewhere.add(`${key}`, location, units);
      locations.set(location, sums.at(-1) === null);
    });
  }
  await addCostChanges(connection, shopId, ledger);
  return { ledger, units: elsewhere, locations };
}

export const NO_ORDERS = { pending: 0, held: 0, waiting: 0, shipped: 0, returned: 0, cancelled: 0 };
const COUNTED = selection(orders, ["status", "lines", "buyer", "createdAtMs"]);

export class OrderTotals {
  readonly skus = new Map<string, typeof NO_ORDERS>();
  /** By sale, and then by `skuKey`. */
  readonly sales = new Map<string, Map<string, { sold: number; paid: number }>>();
  /** By sale, and then by `buyerKey`. */
  readonly allowances: Map<string, Map<string, number>>;

  private readonly terms: Map<string, SaleTerms>;

  /** Allowances are counted only in the sales given. */
  constructor(limitedSales: { id: string; record: SaleTerms }[]) {
    this.allowances = new Map(limitedSales.map(({ id }) => [id, new Map()]));
    this.terms = new Map(limitedSales.map(({ id, record }) => [id, record]));
  }

  async read(connection: PoolConnection, shopId: number): Promise<this> {
    const from = { table: "orders", shopId, columns: COUNTED.sql };
    await eachRowBySeq(connection, from, (row) => this.add(COUNTED.parse(row, 1), 1));
    return this;
  }

  add(
    { status, lines, buyer, createdAtMs }: Pick<OrderRecord, "status" | "lines" | "buyer" | "createdAtMs">,
    sign: 1 | -1,
  ): void {
    for (const line of lines.map(unpackLine)) {
      if (!line.isBundle) this.addUnits(status, line, sign);
      if (line.sale === undefined || status === "expired") continue;

      const units = sign * (line.quantity - line.cancelled);
      const items = this.sales.get(line.sale) ?? new Map<string, { sold: number; paid: number }>();
      const { sold, paid } = items.get(line.sku) ?? { sold: 0, paid: 0 };
      this.sales.set(
        line.sale,
        items.set(line.sku, { sold: sold + units, paid: paid + (status === "held" ? 0 : units) }),
      );
      const [buyers, terms] = [this.allowances.get(line.sale), this.terms.get(line.sale)];
      if (buyer && terms && countsForBuyer(terms, createdAtMs))
        buyers?.set(buyerKey(buyer), (buyers.get(buyerKey(buyer)) ?? 0) + units);
    }
  }

  private addUnits(status: OrderStatus, line: StoredLine, sign: 1 | -1): void {
    const totals = this.skus.get(line.sku) ?? { ...NO_ORDERS };
    this.skus.set(line.sku, totals);
    if (holdsStock(status)) totals.pending += sign * inStock(line);
    if (status === "held") totals.held += sign * inStock(line);
    for (const field of ["shipped", "returned", "cancelled", "waiting"] as const)
      totals[field] += sign * (line[field] ?? 0);
  }
}
