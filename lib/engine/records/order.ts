import { format } from "mysql2/promise";
import { IdsByShop, read, readByIds, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { ORDER_BYTES, withShipments } from "../../db/queries/orders/orders";
import { stepHeaders } from "../../db/schema/ledger";
import { orders, unsettledParts } from "../../db/schema/orders";
import {
  holdsStock,
  inStock,
  linesBySku,
  type OrderRecord,
  orderedLines,
  type StepPlace,
} from "../../stock/records/order";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import { type PackedOrder, packOrder, unpackOrder } from "../protocol/packed";
import {
  type CachedKind,
  type NewStepHeader,
  type Stamp,
  StoresDiffer,
  sizesIn,
  stepHeaderRow,
  type Writer,
} from "./kind";
import { auditOrders, describeOrderFields } from "./order-audit";
import { insertOrders, ORDER_ROW, type OrderRow, orderRow, updateOrders } from "./order-rows";
import { auditWaitingLines, WaitingChanges } from "./waiting-lines";

const EARLIER = selection(orders, [
  "shopId",
  "id",
  "seq",
  "version",
  "status",
  "lines",
  "steps",
  "checkoutId",
  "expiresAtMs",
  "closedAtMs",
]);
type Earlier = ReturnType<typeof EARLIER.parse>;

function byId(columns: string): (match: string) => string {
  return (match) => `SELECT ${columns} FROM orders FORCE INDEX (by_id) WHERE ${match}`;
}

export const orderKind: CachedKind<PackedOrder> = {
  name: "order",
  key: "recent",
  writer,

  async select(connection, ids) {
    const rows: OrderRow[] = [];
    await read(
      connection,
      readByIds(ids, "id", byId(ORDER_ROW.sql), (row) => rows.push(ORDER_ROW.parse(row))),
    );
    const whole = await withShipments(rows, async (sql) => (await run<[unknown[][]]>(connection, [sql]))[0]);
    return new Map(whole.map((row) => [fieldOf(row.shopId, row.id), packOrder(row)]));
  },

  sizes: sizesIn("orders FORCE INDEX (by_id)", ORDER_BYTES),
  describe: (packed) => describeOrderFields(unpackOrder(packed)),
  audit: async (books, findings) => auditWaitingLines(books, findings, await auditOrders(books, findings)),
};

function writer(steps: Step[]): Writer {
  const latest = new Map<string, Earlier>();
  const [placed, changed] = [new Map<string, OrderRow>(), new Map<string, OrderRow>()];
  const amendments: NewStepHeader[] = [];
  const checkoutChanges: string[] = [];
  const waiting = new WaitingChanges();

  // A new order has nothing to read: its unique id guards it.
  const ids = new IdsByShop();
  for (const [index, { shop, orderId = "", order }] of steps.entries()) {
    // One that arrives paid is paid in the step after its first.
    const previous = steps[index - 1];
    if (order && order.version > 1 && !(previous?.orderId === orderId && previous.shop === shop))
      ids.add(shop, orderId);
  }

  return {
    stored: readByIds(ids, "id", byId(EARLIER.sql), (values) => {
      const row = EARLIER.parse(values);
      latest.set(fieldOf(row.shopId, row.id), row);
    }),

    add(step, stamp) {
      const { orderId: id, order } = step;
      if (id === undefined || !order) return;
      const field = fieldOf(stamp.shopId, id);
      const before = latest.get(field);
      const follows =
        (before?.version ?? 0) + 1 === order.version && (!before || movesAsItChanged(before, order, step));
      if (!follows) throw new StoresDiffer(`Order ${field}`);

      const row = orderRow(stamp.shopId, before?.seq ?? stamp.seq, id, order, before?.steps ?? []);
      if (step.header || step.moves.length > 0) row.steps.push(placeOf(step, stamp, order));
      if (!holdsStock(order.status)) row.closedAtMs = before?.status === order.status ? before.closedAtMs : stamp.atMs;
      waiting.add(before, row);
      latest.set(field, row);
      (!before || placed.has(field) ? placed : changed).set(field, row);

      if (step.header) amendments.push(amendmentRow(step, stamp, row, before));
      if (order.checkoutId !== (before?.checkoutId ?? null)) checkoutChanges.push(...markUnsettled(row, stamp.atMs));
    },

    statements: () => [
      ...insertOrders([...placed.values()]),
      ...updateOrders([...changed.values()]),
      ...insertRows(stepHeaders, amendments),
      ...waiting.statements(),
      ...checkoutChanges,
    ],
  };
}

/** Or an order that was edited in Redis could give back units that it never held. */
function movesAsItChanged(before: Earlier, after: OrderRecord, { moves }: Step): boolean {
  const unexplained = new Map<string, number>();
  const add = (key: string, units: number): unknown => unexplained.set(key, (unexplained.get(key) ?? 0) + units);
  for (const [order, sign] of [
    [before, -1],
    [after, 1],
  ] as const) {
    if (!holdsStock(order.status)) continue;
    for (const line of linesBySku(order.lines).values()) {
      add(line.sku, sign * inStock(line));
      if (line.waiting) add(`${line.sku}\nwaiting`, sign * line.waiting);
    }
  }
  for (const { key, actualChange, availableChange, waits } of moves) {
    add(key, availableChange + (waits?.[2] ?? 0) - actualChange);
    if (waits) add(`${key}\nwaiting`, -waits[0]);
  }
  return [...unexplained.values()].every((units) => units === 0);
}

function placeOf({ header, moves }: Step, { seq, firstRowSeq }: Stamp, { lines }: OrderRecord): StepPlace {
  return header || moves.length > lines.length ? [seq, firstRowSeq + moves.length - 1] : seq;
}

function amendmentRow(step: Step, stamp: Stamp, { id, lines, expiresAtMs }: OrderRow, before?: Earlier): NewStepHeader {
  const wanted = orderedLines(lines).map((line): [string, number] => [line.sku, line.quantity - line.cancelled]);
  const hold = { expiresAtMs, earlierExpiresAtMs: before?.expiresAtMs };
  return stepHeaderRow(step, stamp, "order.amended", id, { lines: wanted.filter(([, units]) => units > 0), ...hold });
}

function markUnsettled({ shopId, id: orderId, checkoutId }: OrderRow, sinceMs: number): string[] {
  if (checkoutId)
    return insertRows(unsettledParts, [{ shopId, orderId, checkoutId, sinceMs }], { replacing: ["sinceMs"] });
  return [format("DELETE FROM unsettled_parts WHERE shop_id = ? AND order_id = ?", [shopId, orderId])];
}
