// Records as Redis keeps them. Orders go by position, and only `packOrder` and `unpackOrder` know which is where.
import type { StoredPart } from "../../stock/records/bundle";
import type { Levels, StoredLocation } from "../../stock/records/location";
import type { OrderRecord, OrderStatus, PackedLine, StoredShipment } from "../../stock/records/order";
import type { WaitingStock } from "../../stock/records/preorder";
import { buyerKey, type SaleTerms } from "../../stock/records/sale";

/** Lua cannot tell an empty list from an empty object, and sends `{}` for both. */
export type LuaList<Item> = Item[] | Record<string, never>;

export function listOf<Item>(list: LuaList<Item> | undefined): Item[] {
  return Array.isArray(list) ? list : [];
}

export type NamePair = [skuKey: string, spelling: string];

/** Which SKU a code finds, where that need not be the one with its key. False for none. */
export interface NameRecord {
  sku: string | false;
}

export interface SkuRecord extends WaitingStock {
  code: string;
  /** Its code and then its aliases. Absent while it has only the code that goes with its key. */
  names?: NamePair[];
  actual: number;
  available: number;
  held: number;
  version: number;
  archived: boolean;
  levels?: Levels;
  parts?: StoredPart[];
  /** How many bundles that are not archived it is a part of. */
  inBundles?: number;
  /** Only Redis keeps these two. Its `version` when its queue last changed other than by a new order or a cancellation. */
  queueChangedAt?: number;
  /** Until then, its earmarked units are kept for a mend to take. */
  fillsFromMs?: number;
  /** The sales that it is in. Some may have ended; an exclusive one that has not comes last. */
  sales?: string[];
}

export interface SaleRecord extends SaleTerms {
  version: number;
  fingerprint: string;
}

export interface LocationsRecord {
  version: number;
  list: StoredLocation[];
  /** By id: the SKUs that have units there, and the open deliveries that name it. Only Redis keeps this. */
  uses?: Record<string, number>;
}

/** The fields that most orders lack. */
export interface OrderAbout {
  buyer?: string;
  /** Where it differs from `buyer`. Lua cannot lower the case of all letters. */
  buyerKey?: string;
  sale?: string;
  checkout?: string;
  channel?: string;
  note?: string;
  shipments?: StoredShipment[];
}

export type PackedOrder = [
  status: OrderStatus,
  version: number,
  fingerprint: string,
  createdAtMs: number,
  expiresAtMs: number,
  lines: LuaList<PackedLine>,
  about?: OrderAbout,
];

type AboutFields = Partial<Pick<OrderRecord, "buyer" | "saleId" | "checkoutId" | "channel" | "note" | "shipments">>;

export function aboutOf({ buyer, saleId, checkoutId, channel, note, shipments }: AboutFields): OrderAbout | undefined {
  if (!(buyer || saleId || checkoutId || channel || note || shipments)) return undefined;
  const key = buyer && buyerKey(buyer);
  return {
    buyer: buyer || undefined,
    buyerKey: key && key !== buyer ? key : undefined,
    sale: saleId || undefined,
    checkout: checkoutId || undefined,
    channel: channel || undefined,
    note: note || undefined,
    shipments: shipments || undefined,
  };
}

export function packOrder(order: OrderRecord): PackedOrder {
  const { status, version, fingerprint, createdAtMs, expiresAtMs, lines } = order;
  const packed: PackedOrder = [status, version, fingerprint, createdAtMs, expiresAtMs, lines];
  const about = aboutOf(order);
  if (about) packed.push(about);
  return packed;
}

export function unpackOrder([
  status,
  version,
  fingerprint,
  createdAtMs,
  expiresAtMs,
  lines,
  about,
]: PackedOrder): OrderRecord {
  return {
    status,
    version,
    fingerprint,
    createdAtMs,
    expiresAtMs,
    lines: listOf(lines),
    buyer: about?.buyer ?? null,
    saleId: about?.sale ?? null,
    checkoutId: about?.checkout ?? null,
    channel: about?.channel ?? null,
    note: about?.note ?? null,
    shipments: about?.shipments ?? null,
  };
}
