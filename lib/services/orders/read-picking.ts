import { and, eq } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { WAITS } from "../../db/queries/orders/conditions";
import { findOrderSeqs, findOrdersFitting, type OrderRow } from "../../db/queries/orders/orders";
import { countAtOnce } from "../../db/queries/skus";
import { orders } from "../../db/schema/orders";
import { binOrder } from "../../stock/codes/bin";
import { MAX_LINES } from "../../stock/limits";
import { type Item, piecesOf } from "../../stock/order-bundles";
import {
  afterTaking,
  drawOn,
  type Picking,
  type PickLine,
  type PickOrder,
  type PickStop,
  type ShelvedSku,
  type SlipLine,
} from "../../stock/picking";
import { orderedLines, unshipped } from "../../stock/records/order";
import type { Result } from "../../stock/results";
import { OfOrders } from "../../stock/views/orders";
import { sumOf } from "../../util/sum-of";
import { defineRead } from "../use-case";
import { readShelves } from "./read-shelves";

/** In one list. The orders after these wait for the next. */
const MAX_PICKS = 10 * MAX_LINES;

/** Plans the picking of some orders. Nothing is stored: shipping one as planned leaves the others' plan as it was. */
export const readPicking = defineRead(
  { input: OfOrders, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { orderIds }): Promise<Result<Picking>> => {
    const db = dbOf(shop);
    const isPaid = eq(orders.status, "paid");
    const [paid, waiting, locations] = await Promise.all([
      findOrderSeqs(db, shop.id, orderIds, isPaid),
      findOrderSeqs(db, shop.id, orderIds, and(isPaid, WAITS)),
      findLocations(db, shop.id),
    ]);
    const ready = [...paid].flatMap(([id, seq]) => (waiting.has(id) ? [] : seq));
    const rows = await findOrdersFitting(db, shop.id, ready);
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
      waiting: [...waiting.keys()],
      ordersLeft: ready.length - planned.length,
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
    for (const item of rows.flatMap(owedBy)) {
      // A bundle is read for its name.
      if (item.parts) this.units.set(item.sku, this.units.get(item.sku) ?? 0);
      for (const { sku, quantity } of piecesOf(item)) this.units.set(sku, (this.units.get(sku) ?? 0) + quantity);
    }
  }

  /** A parcel has as many picks as a shipment may have lines. The order's other lines wait until it has shipped. */
  async add(row: OrderRow): Promise<PickOrder> {
    const [owed, lines] = [owedBy(row), new Map<string, PickLine>()];
    let [count, taken] = [0, 0];
    for (const item of owed) {
      const pieces = piecesOf(item);
      for (const { sku: key } of [item, ...pieces]) if (!this.skus.has(key)) await this.readFrom(key);
      count += sumOf(pieces, ({ sku, quantity }) => drawOn(this.unclaimed.get(sku) ?? [], quantity).length || 1);
      if (count > MAX_LINES && taken > 0) break;
      taken += 1;
      for (const piece of pieces) this.claim(piece, lines);
    }
    const { id, buyer, note } = row;
    const inParcel = owed.slice(0, taken);
    return {
      id,
      createdAt: new Date(row.createdAtMs).toISOString(),
      buyer,
      note,
      lines: [...lines.values()],
      items: inParcel.some(({ parts }) => parts)
        ? inParcel.map((item) => ({ ...this.named(item), parts: item.parts?.map((part) => this.named(part)) }))
        : undefined,
      later: [...new Set(owed.slice(taken).flatMap((item) => piecesOf(item).map(({ sku }) => sku)))],
      shipmentIds: (row.shipments ?? []).map((shipment) => shipment.id),
    };
  }

  /** Adds the units to the parcel's line of their SKU. */
  private claim({ sku: key, quantity }: Item, lines: Map<string, PickLine>): void {
    const [sku, shelves = []] = [this.skus.get(key), this.unclaimed.get(key)];
    if (!sku) return;
    const line = lines.get(key) ?? { key, sku: sku.code, name: sku.name, quantity: 0, picks: [] };
    const picks = drawOn(shelves, quantity);
    this.unclaimed.set(key, afterTaking(shelves, picks));
    this.planned.add(sku);
    this.picks += picks.length;
    line.quantity += quantity;
    for (const pick of picks) {
      const last = line.picks.at(-1);
      if (last?.location === pick.location) last.units += pick.units;
      else line.picks.push(pick);
    }
    lines.set(key, line);
  }

  private named({ sku: key, quantity }: Item): Omit<SlipLine, "parts"> {
    const { code = key, name = "" } = this.skus.get(key) ?? {};
    return { sku: code, name, quantity };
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

function owedBy({ lines }: OrderRow): Item[] {
  return orderedLines(lines)
    .map((line) => ({ sku: line.sku, quantity: unshipped(line), parts: line.parts }))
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
