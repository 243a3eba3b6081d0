import { and, eq, inArray } from "drizzle-orm";
import { findLocations } from "../../db/locations";
import { type OrderRow, skuKeysOf } from "../../db/orders";
import { orders } from "../../db/schema/orders";
import type { Caller } from "../../engine/types";
import { binOrder } from "../../stock/bin";
import { linesBySku, unshipped } from "../../stock/order";
import { drawOn, type Picking, type PickOrder, type PickStop, type ShelvedSku } from "../../stock/picking";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { readShelves } from "./read-shelves";

/** Plans the picking of some orders. Nothing is stored: shipping one as planned leaves the others' plan as it was. */
export function readPicking(
  context: Context,
  { shop }: Caller,
  { orderIds }: { orderIds: string[] },
): Promise<Result<Picking>> {
  const { db } = context;
  return orUnavailable<Picking>(context, async () => {
    const rows = await db
      .select()
      .from(orders, { forceIndex: "by_id" })
      .where(and(eq(orders.shopId, shop.id), inArray(orders.id, orderIds), eq(orders.status, "paid")))
      .orderBy(orders.seq);
    const [skus, locations] = await Promise.all([
      readShelves(db, shop.id, [...new Set(rows.flatMap(skuKeysOf))]),
      findLocations(db, shop.id),
    ]);
    const unclaimed = structuredClone(skus);
    const planned = rows.map((row) => planOrder(row, unclaimed));
    const found = new Set(rows.map(({ id }) => id));
    const shippingOrder = locations.map(({ id }) => id);
    return {
      ok: true,
      orders: planned,
      stops: stopsOf(planned, shippingOrder),
      leftOut: orderIds.filter((id) => !found.has(id)),
      skus: [...skus.values()],
    };
  });
}

/** Takes its units off the shelves of `unclaimed`. */
function planOrder(row: OrderRow, unclaimed: Map<string, ShelvedSku>): PickOrder {
  const lines = [...linesBySku(row.lines).values()].flatMap((line) => {
    const [sku, quantity] = [unclaimed.get(line.sku), unshipped(line)];
    if (!sku || quantity === 0) return [];
    const picks = drawOn(sku.shelves, quantity);
    for (const shelf of sku.shelves)
      shelf.units -= picks.find(({ location }) => location === shelf.location)?.units ?? 0;
    return { sku: sku.code, name: sku.name, quantity, picks };
  });
  const { id, buyer, note } = row;
  const shipmentIds = (row.shipments ?? []).map((shipment) => shipment.id);
  return { id, createdAt: new Date(row.createdAtMs).toISOString(), buyer, note, lines, shipmentIds };
}

function stopsOf(planned: PickOrder[], shippingOrder: string[]): PickStop[] {
  const stops = new Map<string, PickStop>();
  for (const { id, lines } of planned) {
    for (const { sku, name, picks } of lines) {
      for (const { location, bin, units } of picks) {
        const stop = stops.get(`${location}\n${sku}`) ?? { location, bin, sku, name, units: 0, orders: [] };
        stop.units += units;
        stop.orders.push({ id, units });
        stops.set(`${location}\n${sku}`, stop);
      }
    }
  }
  return [...stops.values()]
    .map((stop) => ({ stop, place: shippingOrder.indexOf(stop.location), walk: Buffer.from(binOrder(stop.bin ?? "")) }))
    .sort(
      (a, b) =>
        a.place - b.place ||
        Number(a.stop.bin === null) - Number(b.stop.bin === null) ||
        a.walk.compare(b.walk) ||
        a.stop.sku.localeCompare(b.stop.sku, "en", { numeric: true }),
    )
    .map(({ stop }) => stop);
}
