// Where an order's units are fetched from.
import type { Part } from "./records/bundle";
import type { Order } from "./records/order";

export interface PickSource {
  location: string;
  bin: string | null;
  units: number;
}

export interface ShelvedSku {
  code: string;
  /** The product's, followed by the SKU's own if it has one. */
  name: string;
  /** The selling locations that have any, in shipping order. Only the first few, on a screen that would have too many. */
  shelves: PickSource[];
}

/** What to take from each shelf, first to last, as a shipment that names no location does. Less, if they lack it. */
export function drawOn(shelves: PickSource[], quantity: number): PickSource[] {
  let left = quantity;
  return shelves.flatMap((shelf) => {
    const units = Math.min(left, shelf.units);
    left -= units;
    return units > 0 ? { ...shelf, units } : [];
  });
}

/** What the shelves have left once that has been taken. */
export function afterTaking(shelves: PickSource[], picks: Pick<PickSource, "location" | "units">[]): PickSource[] {
  const picked = new Map(picks.map(({ location, units }) => [location, units]));
  return shelves.map((shelf) => ({ ...shelf, units: shelf.units - (picked.get(shelf.location) ?? 0) }));
}

/** A line as the buyer ordered it. */
export interface SlipLine {
  sku: string;
  name: string;
  quantity: number;
  /** Of a bundle. */
  parts?: (Part & { name: string })[];
}

/** All that a parcel takes of one SKU, on its own and in bundles. */
export interface PickLine {
  key: string;
  sku: string;
  name: string;
  /** What is left to ship. */
  quantity: number;
  /** No two orders of one picking are given the same units. */
  picks: PickSource[];
}

export interface PickOrder extends Pick<Order, "id" | "createdAt" | "buyer" | "note"> {
  lines: PickLine[];
  /** The same units as the buyer ordered them. Only where that differs, since there are bundles among them. */
  items?: SlipLine[];
  /** Of an order with too many picks for one parcel: the keys of the SKUs that follow it. */
  later: string[];
  shipmentIds: string[];
}

/** One SKU at one location, for all the orders. */
export interface PickStop extends PickSource {
  sku: string;
  name: string;
  orders: { id: string; units: number }[];
}

export interface Picking {
  /** The paid ones that wait for nothing, oldest first. */
  orders: PickOrder[];
  /** By location in shipping order, then by bin, with the SKUs that have no bin last. */
  stops: PickStop[];
  /** Of those asked for, the ones that have nothing to ship. */
  leftOut: string[];
  /** And the paid ones that are not whole yet. */
  waiting: string[];
  /** How many paid ones there was no room for. They come once these have shipped. */
  ordersLeft: number;
  /** Each that the orders have. */
  skus: ShelvedSku[];
}
