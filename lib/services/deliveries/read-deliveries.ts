import { type DeliveryRow, deliveriesOf, findDeliveries, findDelivery } from "../../db/deliveries";
import type { Caller } from "../../engine/types";
import type { Delivery, DeliveryStatus } from "../../stock/delivery";
import { MAX_LINES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import type { Page } from "../page";

/** Cuts short a page of very long deliveries. */
const MAX_PAGE_LINES = 20 * MAX_LINES;
const READ_AT_ONCE = 50;

interface DeliveriesQuery {
  status?: DeliveryStatus;
  sku?: string;
  cursor?: string;
  limit: number;
}

export function readDelivery(
  context: Context,
  { shop }: Caller,
  { deliveryId }: { deliveryId: string },
): Promise<Result<{ delivery: Delivery }>> {
  return orUnavailable<{ delivery: Delivery }>(context, async () => {
    const row = await findDelivery(context.db, shop.id, deliveryId);
    const [delivery] = await deliveriesOf(context.db, shop.id, row ? [row] : []);
    return delivery ? { ok: true, delivery } : { ok: false, code: "delivery_not_found" };
  });
}

export function listDeliveries(
  context: Context,
  { shop }: Caller,
  { status, sku, cursor, limit }: DeliveriesQuery,
): Promise<Result<Page<Delivery>>> {
  const { db } = context;
  return orUnavailable<Page<Delivery>>(context, async () => {
    const filter = { status, key: sku && skuKey(sku) };
    const rows: DeliveryRow[] = [];
    let [lines, more] = [0, true];
    while (more && rows.length < limit && lines < MAX_PAGE_LINES) {
      const wanted = Math.min(READ_AT_ONCE, limit - rows.length);
      const beforeSeq = rows.at(-1)?.seq ?? (cursor ? Number(cursor) : undefined);
      const found = await findDeliveries(db, shop.id, { ...filter, beforeSeq }, wanted + 1);
      more = found.length > wanted;
      for (const row of found.slice(0, wanted)) {
        rows.push(row);
        lines += row.record.lines.length;
      }
    }
    return { ok: true, items: await deliveriesOf(db, shop.id, rows), nextCursor: more ? `${rows.at(-1)?.seq}` : null };
  });
}
