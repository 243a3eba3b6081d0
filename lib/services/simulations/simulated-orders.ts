// The open orders that flash sales have left on a SKU of a demo shop.

import { and, count, eq, inArray, type SQL } from "drizzle-orm";
import { z } from "zod";
import { resolveKey } from "../../db/queries/sku-names";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import type { Caller } from "../../engine/types";
import { SkuCode } from "../../stock/commands";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { defineWrite } from "../use-case";

const RELEASED_AT_ONCE = 1_000;

/** An order's `seq` is that of its first ledger row, which says who placed it. An id could be anyone's choice. */
function placedBySimulator({ shop }: Caller, key: string): SQL | undefined {
  return and(
    eq(orders.shopId, shop.id),
    inArray(orders.status, ["held", "paid"]),
    eq(ledger.shopId, orders.shopId),
    eq(ledger.seq, orders.seq),
    eq(ledger.actor, "simulator"),
    eq(ledger.skuKey, key),
  );
}

export async function countSimulatedOrders({ dbOf }: Context, caller: Caller, sku: string): Promise<number> {
  const key = await resolveKey(dbOf(caller.shop), caller.shop.id, sku);
  const [row] = await dbOf(caller.shop)
    .select({ orders: count() })
    .from(orders)
    .innerJoin(ledger, placedBySimulator(caller, key));
  return row?.orders ?? 0;
}

export const releaseSimulatedOrders = defineWrite(
  { input: z.strictObject({ sku: SkuCode }), role: "staff" },
  async ({ dbOf, engine }, caller, { sku }): Promise<Result<{ released: number }>> => {
    const key = await resolveKey(dbOf(caller.shop), caller.shop.id, sku);
    for (let released = 0; ; ) {
      const open = await dbOf(caller.shop)
        .select({ id: orders.id })
        .from(orders)
        .innerJoin(ledger, placedBySimulator(caller, key))
        .limit(RELEASED_AT_ONCE);
      const results = await Promise.all(open.map(({ id }) => engine.cancelOrder(caller, id)));
      const refusal = results.find((result) => !result.ok);
      if (refusal) return refusal;
      released += open.length;
      if (open.length < RELEASED_AT_ONCE) return { ok: true, released };
    }
  },
);
