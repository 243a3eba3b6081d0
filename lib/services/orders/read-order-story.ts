import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/database";
import type { LedgerRow } from "../../db/ledger";
import { findOrder, type OrderRow, orderOf, rowsOfSteps, skuKeysOf } from "../../db/orders";
import { ledger } from "../../db/schema/ledger";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { OrderStep, OrderStory } from "../../stock/views/orders";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { foreseeRefusal } from "./late-payment";

/** An order with its timeline. */
export function readOrderStory(
  context: Context,
  { shop }: Caller,
  { orderId }: { orderId: string },
): Promise<Result<OrderStory>> {
  const { db } = context;
  return orUnavailable<OrderStory>(context, async () => {
    const row = await findOrder(db, shop.id, orderId);
    if (!row) return { ok: false, code: "order_not_found" };
    const keys = skuKeysOf(row);
    const [skus, moves] = await Promise.all([nameSkus(db, shop.id, keys), readMoves(db, row)]);
    const steps = new Map<number, OrderStep>();
    for (const { stepSeq, atMs, kind, actor, skuKey, quantity } of moves) {
      const step = steps.get(stepSeq) ?? { at: new Date(atMs).toISOString(), kind, actor, lines: [] };
      const sku = skus.get(skuKey)?.code ?? skuKey;
      const line = step.lines.find((each) => each.sku === sku);
      if (line) line.quantity += quantity;
      else step.lines.push({ sku, quantity });
      steps.set(stepSeq, step);
    }
    const names = keys.map((key) => skus.get(key)?.name ?? "");
    const paymentRefusal = row.status === "expired" ? await foreseeRefusal(db, row) : undefined;
    return { ok: true, order: orderOf(row, skus), names, steps: [...steps.values()], paymentRefusal };
  });
}

function readMoves(db: Database, order: OrderRow): Promise<LedgerRow[]> {
  return db
    .select()
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(sql.raw(rowsOfSteps([order])), eq(ledger.orderId, order.id)))
    .orderBy(ledger.seq);
}
