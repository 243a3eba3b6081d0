import { eq } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { findOrderSeqs, findOrdersFitting, type OrderRow } from "../../db/queries/orders/orders";
import { countAtOnce } from "../../db/queries/skus";
import { orders } from "../../db/schema/orders";
import { binOrder } from "../../stock/codes/bin";
import { MAX_LINES } from "../../stock/limits";
import {
  drawOn,
  type Picking,
  type PickLine,
  type PickOrder,
  type PickStop,
  type ShelvedSku,
} from "../../stock/picking";
import { linesBySku, unshipped } from "../../stock/records/order";
import type { Result } from "../../stock/results";
import { OfOrders } from "../../stock/views/orders";
import { defineRead } from "../use-case";
import { readShelves } from "./read-shelves";

/** In one list. The orders after these wait for the next. */
const MAX_PICKS = 10 * MAX_LINES;

/** Plans the picking of some orders. Nothing is stored: shipping one as planned leaves the others' plan as it was. */
export const readPicking = defineRead(
  { input: OfOrders, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { orderIds }): Promise<Result<Picking>> => {
    const db = dbOf(shop);
    const [paid, locations] = await Promise.all([
      findOrderSeqs(db, shop.id, orderIds, eq(orders.status, "paid")),
      findLocations(db, shop.id),
    ]);
    const rows = await findOrdersFitting(db, shop.id, [...paid.values()]);
    const plan = new Plan(db, shop.id, rows);
    const planned: PickOrder[] = [];
    for (const row of rows) if (plan.picks < MAX_PICKS) planned.push(await plan.add(row));
    return {
      ok: true,
      orders: planned,
      stops: stopsOf(
        planned,
        locations.map(({ id }) => id),
      ),
      leftOut: orderIds.filter((id) => !paid.has(id)),
      ordersLeft: paid.size - planned.length,
      skus: [...plan.planned],
    };
  },
);

/** Gives each unit on the shelves to one order. It reads the shelves as it comes to their SKUs. */
class Plan {
  picks = 0;
  readonly planned = new Set<ShelvedSku>();
  /** By `skuKey`, in the order that they are first needed. */
  private readonly units = new Map<string, number>();
  private readonly skus = new Map<string, ShelvedSku | undefined>();
  private readonly unclaimed = new Map<string, ShelvedSku["shelves"]>();

  constructor(
    private readonly db: Database,
    private readonly shopId: number,
    rows: OrderRow[],
  ) {
    for (const { sku, quantity } of rows.flatMap(owedBy)) this.units.set(sku, (this.units.get(sku) ?? 0) + quantity);
  }

  /** A parcel has as many picks as a shipment may have lines. The order's other lines wait until it has shipped. */
  async add(row: OrderRow): Promise<PickOrder> {
    const [owed, lines] = [owedBy(row), [] as PickLine[]];
    let [count, taken] = [0, 0];
    for (const { sku: key, quantity } of owed) {
      if (!this.skus.has(key)) await this.readFrom(key);
      const [sku, shelves = []] = [this.skus.get(key), this.unclaimed.get(key)];
      const picks = drawOn(shelves, quantity);
      count += Math.max(picks.length, 1);
      if (count > MAX_LINES) break;
      taken += 1;
      if (!sku) continue;
      const picked = new Map(picks.map(({ location, units }) => [location, units]));
      this.unclaimed.set(
        key,
        shelves.map((shelf) => ({ ...shelf, units: shelf.units - (picked.get(shelf.location) ?? 0) })),
      );
      this.planned.add(sku);
      this.picks += picks.length;
      lines.push({ key, sku: sku.code, name: sku.name, quantity, picks });
    }
    const { id, buyer, note } = row;
    const later = owed.slice(taken).map(({ sku }) => sku);
    const shipmentIds = (row.shipments ?? []).map((shipment) => shipment.id);
    return { id, createdAt: new Date(row.createdAtMs).toISOString(), buyer, note, lines, later, shipmentIds };
  }

  private async readFrom(first: string): Promise<void> {
    const { db, shopId, units } = this;
    const unread = [...units.keys()].filter((key) => !this.skus.has(key));
    const start = unread.indexOf(first);
    const keys = unread.slice(start, start + (await countAtOnce(db, shopId, unread.length)));
    const read = await readShelves(db, shopId, keys, { skuCount: units.size, units });
    for (const key of keys) this.skus.set(key, read.get(key));
    for (const [key, { shelves }] of read) this.unclaimed.set(key, shelves);
  }
}

function owedBy({ lines }: OrderRow): { sku: string; quantity: number }[] {
  return [...linesBySku(lines).values()]
    .map((line) => ({ sku: line.sku, quantity: unshipped(line) }))
    .filter(({ quantity }) => quantity > 0);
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
