// The table `waiting_lines` is what the open orders' lines come to.
import { format, type PoolConnection } from "mysql2/promise";
import { eachRow, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { orders, waitingLines } from "../../db/schema/orders";
import type { PackedLine } from "../../stock/records/order";
import { groupBy } from "../../util/group-by";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { Books } from "../recover/books";
import type { Findings } from "../recover/findings";

type Row = typeof waitingLines.$inferSelect;
type Order = { shopId: number; seq: number; lines: PackedLine[] };

const ROW = selection(waitingLines);
const ORDER = selection(orders, ["shopId", "seq", "id", "lines"]);

function eachWaiting({ shopId, seq, lines }: Order, visit: (id: string, row: Row) => void): void {
  for (const line of lines) {
    const units = line[6]?.waiting;
    if (units) visit(`${seq} ${fieldOf(shopId, line[0])}`, { shopId, skuKey: line[0], seq, units });
  }
}

function write(rows: Row[]): string[] {
  const gone = groupBy(
    rows.filter(({ units }) => units === 0),
    ({ shopId, skuKey }) => format("shop_id = ? AND sku_key = ?", [shopId, skuKey]),
  );
  return [
    ...[...gone].flatMap(([ofSku, own]) =>
      [...inChunks(own)].map(
        (some) => `DELETE FROM waiting_lines WHERE ${ofSku} AND seq IN (${some.map(({ seq }) => seq)})`,
      ),
    ),
    ...insertRows(
      waitingLines,
      rows.filter(({ units }) => units > 0),
      { replacing: ["units"] },
    ),
  ];
}

/** The rows that a flush changes. */
export class WaitingChanges {
  private readonly changes = new Map<string, { stored: number; row: Row }>();

  add(before: Order | undefined, after: Order): void {
    if (before) eachWaiting(before, (id, row) => this.set(id, row.units, { ...row, units: 0 }));
    eachWaiting(after, (id, row) => this.set(id, 0, row));
  }

  statements(): string[] {
    if (this.changes.size === 0) return [];
    return write([...this.changes.values()].filter(({ stored, row }) => stored !== row.units).map(({ row }) => row));
  }

  private set(id: string, stored: number, row: Row): void {
    this.changes.set(id, { stored: this.changes.get(id)?.stored ?? stored, row });
  }
}

/** The rows that should be there and are not, with 0 units for one that should not. */
async function compare(connection: PoolConnection, shopId: number): Promise<{ id: string; found: number; row: Row }[]> {
  const stored = new Map<string, Row>();
  await eachRow(connection, `SELECT ${ROW.sql} FROM waiting_lines WHERE shop_id = ${shopId}`, (values) => {
    const row = ROW.parse(values);
    stored.set(`${row.seq} ${fieldOf(shopId, row.skuKey)}`, row);
  });
  const wrong: { id: string; found: number; row: Row }[] = [];
  const select = `SELECT ${ORDER.sql} FROM orders FORCE INDEX (by_status)
    WHERE shop_id = ${shopId} AND status IN ('held', 'paid') AND INSTR(CAST(\`lines\` AS BINARY), '"waiting":') > 0`;
  await eachRow(connection, select, (values) => {
    const order = ORDER.parse(values);
    eachWaiting(order, (id, row) => {
      const found = stored.get(id)?.units ?? 0;
      stored.delete(id);
      if (found !== row.units) wrong.push({ id: order.id, found, row });
    });
  });
  const stray = [...stored.values()].map((row) => ({ id: `#${row.seq}`, found: row.units, row: { ...row, units: 0 } }));
  return [...wrong, ...stray];
}

/** `ordersChange` where the repair is to rewrite some orders first. */
export async function auditWaitingLines(books: Books, findings: Findings, ordersChange: boolean): Promise<void> {
  const wrong = await compare(books.connection, books.shopId);
  for (const { id, found, row } of wrong) {
    const field = `${row.skuKey} in the queue`;
    findings.compare({ record: "order", id }, { [field]: found }, { [field]: row.units });
  }
  if (wrong.length === 0 && !ordersChange) return;
  findings.onRepair(async ({ connection, shopId }) => {
    const rows = (await compare(connection, shopId)).map(({ row }) => row);
    if (rows.length > 0) await run(connection, write(rows));
  });
}
