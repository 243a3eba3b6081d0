// Which orders were given the units that they waited for. The index of causes has these rows apart from all others.
import { and, between, count, eq, gt, inArray, isNull, not, sql, sum } from "drizzle-orm";
import { MAX_STEP_ROWS } from "../../stock/limits";
import { inStock, linesById } from "../../stock/records/order";
import { groupBy } from "../../util/group-by";
import { inChunks } from "../../util/in-chunks";
import { inList } from "../driver/bulk";
import type { Database } from "../driver/database";
import { ledger } from "../schema/ledger";
import { orders } from "../schema/orders";
import { WAITS } from "./orders/conditions";
import { ORDER_BYTES } from "./orders/orders";

/** One order's line in a SKU's queue. `bytes` are the whole order's. */
export interface QueuedLine {
  sku: string;
  seq: number;
  id: string;
  quantity: number;
  bytes: number;
}

function fillsAfter(shopId: number, keys: string[], afterSeq: number, kinds: ("fill" | "unfill")[]) {
  const { kind, reason, seq, skuKey } = ledger;
  return and(eq(ledger.shopId, shopId), inArray(kind, kinds), isNull(reason), gt(seq, afterSeq), inList(skuKey, keys));
}

/** The units of these SKUs that orders were given after `afterSeq`, and have not shipped. The newest order comes first. */
export async function findFilledSince(
  db: Database,
  shopId: number,
  keys: string[],
  afterSeq: number,
): Promise<QueuedLine[]> {
  if (keys.length === 0) return [];
  const given = await db
    .select({ id: ledger.orderId, sku: ledger.skuKey, units: sum(sql`-${ledger.waitingChange}`).mapWith(Number) })
    .from(ledger, { forceIndex: "by_cause" })
    .where(fillsAfter(shopId, keys, afterSeq, ["fill", "unfill"]))
    .groupBy(ledger.orderId, ledger.skuKey);
  const byOrder = groupBy(given, ({ id }) => id ?? "");
  const filled: QueuedLine[] = [];
  for (const ids of inChunks([...byOrder.keys()])) {
    const open = await db
      .select({ id: orders.id, seq: orders.seq, lines: orders.lines, bytes: sql.raw(ORDER_BYTES).mapWith(Number) })
      .from(orders, { forceIndex: "by_id" })
      .where(and(eq(orders.shopId, shopId), inList(orders.id, ids), inArray(orders.status, ["held", "paid"])));
    for (const { lines, ...order } of open) {
      const own = linesById(lines);
      for (const { sku, units } of byOrder.get(order.id) ?? []) {
        const line = own.get(sku);
        const quantity = line ? Math.min(units, inStock(line)) : 0;
        if (quantity > 0) filled.push({ ...order, sku, quantity });
      }
    }
  }
  return filled.sort((a, b) => b.seq - a.seq);
}

/** What a step earmarked of one SKU: the units from place `from` up to `to` among those given out after its row `seq`. */
export interface Earmarking {
  key: string;
  seq: number;
  from: number;
  to: number;
}

/** Nothing where no order waited for the step's units. */
export async function findEarmarkings(db: Database, shopId: number, stepSeq: number): Promise<Earmarking[]> {
  const rows = await db
    .select({
      key: ledger.skuKey,
      seq: ledger.seq,
      to: ledger.earmarked,
      taken: sql`${ledger.actualChange} - ${ledger.availableChange}`.mapWith(Number),
    })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(
      and(
        eq(ledger.shopId, shopId),
        between(ledger.seq, stepSeq, stepSeq + MAX_STEP_ROWS),
        eq(ledger.stepSeq, stepSeq),
        gt(ledger.earmarked, 0),
      ),
    );
  return rows.flatMap(({ key, seq, to, taken }) => (to && taken > 0 ? { key, seq, from: to - taken, to } : []));
}

/** How many paid orders have been given some of those units, and wait for nothing now. */
export async function countMadeReady(db: Database, shopId: number, earmarkings: Earmarking[]): Promise<number> {
  const bySku = new Map(earmarkings.map((each) => [each.key, { ...each, given: 0 }]));
  const fills = await db
    .select({ id: ledger.orderId, key: ledger.skuKey, seq: ledger.seq, units: ledger.quantity })
    .from(ledger, { forceIndex: "by_cause" })
    .where(fillsAfter(shopId, [...bySku.keys()], Math.min(...earmarkings.map(({ seq }) => seq)), ["fill"]))
    .orderBy(ledger.seq);
  const ids = new Set<string>();
  for (const { id, key, seq, units } of fills) {
    const own = bySku.get(key);
    if (!own || seq < own.seq) continue;
    if (own.given < own.to && own.given + units > own.from) ids.add(id ?? "");
    own.given += units;
  }
  let ready = 0;
  for (const some of inChunks([...ids])) {
    const [row] = await db
      .select({ count: count() })
      .from(orders, { forceIndex: "by_id" })
      .where(
        and(
          eq(orders.shopId, shopId),
          inList(orders.id, some),
          inArray(orders.status, ["paid", "shipped"]),
          not(WAITS),
        ),
      );
    ready += row?.count ?? 0;
  }
  return ready;
}
