import { MAIN } from "./location";

export const ORDER_STATUSES = ["held", "paid", "shipped", "cancelled", "expired"] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

/** `quantity − cancelled` is what the order now wants. */
export interface OrderLine {
  sku: string;
  quantity: number;
  shipped: number;
  returned: number;
  cancelled: number;
  /** The sale that its units count in, if any. The latest, where an amendment took more under another. */
  sale?: string;
}

export interface OrderShipment {
  id: string;
  at: string;
  tracking: string | null;
  /** Left out of the early shipments of an order that has shipped very many lines. */
  lines?: { sku: string; quantity: number; location: string }[];
  /** Of one that was divided: how many SKUs it left to the next part. */
  skusLeft?: number;
}

export interface Order {
  id: string;
  status: OrderStatus;
  /** Rises with every change. */
  version: number;
  createdAt: string;
  /** When an unpaid hold ends or ended (ISO 8601); null once paid or cancelled. */
  expiresAt: string | null;
  buyer: string | null;
  /** The sale that the order named. */
  sale: string | null;
  channel: string | null;
  note: string | null;
  lines: OrderLine[];
  shipments: OrderShipment[];
}

/** How both stores keep a line: positional, because there are millions. There is one for each SKU and sale. */
export type PackedLine = [
  skuKey: string,
  quantity: number,
  shipped: number,
  returned: number,
  cancelled: number,
  sale?: string,
];

/** No location means `main`. */
type ShippedLine = [skuKey: string, quantity: number, location?: string];

export interface StoredShipment {
  id: string;
  atMs: number;
  tracking?: string;
  /** Absent where only the ledger has them. */
  lines?: ShippedLine[];
  /** Then in their place: the last of each SKU that has not shipped since. */
  sources?: ShippedLine[];
  left?: number;
}

/**
 * Which `seq`s a step of an order took. A single number is the first, of a step that has no header and no more ledger
 * rows than the order has lines.
 */
export type StepPlace = number | [firstSeq: number, lastSeq: number];

/** An order as it is stored, with named fields. */
export interface OrderRecord {
  status: OrderStatus;
  version: number;
  /** Of the request that placed it. Empty for an order that was cancelled before it arrived. */
  fingerprint: string;
  createdAtMs: number;
  expiresAtMs: number;
  lines: PackedLine[];
  buyer: string | null;
  saleId: string | null;
  checkoutId: string | null;
  channel: string | null;
  note: string | null;
  shipments: StoredShipment[] | null;
}

/** Its `sku` is a `skuKey`. */
export function unpackLine([sku, quantity, shipped, returned, cancelled, sale]: PackedLine): OrderLine {
  return sale === undefined
    ? { sku, quantity, shipped, returned, cancelled }
    : { sku, quantity, shipped, returned, cancelled, sale };
}

export function packLine({ sku, quantity, shipped, returned, cancelled, sale }: OrderLine): PackedLine {
  return sale === undefined
    ? [sku, quantity, shipped, returned, cancelled]
    : [sku, quantity, shipped, returned, cancelled, sale];
}

/** A line for each SKU, by `skuKey`. */
export function linesBySku(packed: PackedLine[]): Map<string, OrderLine> {
  const lines = new Map<string, OrderLine>();
  for (const each of packed) {
    const line = unpackLine(each);
    const earlier = lines.get(line.sku);
    if (earlier) {
      for (const field of ["quantity", "shipped", "returned", "cancelled"] as const) line[field] += earlier[field];
    }
    lines.set(line.sku, earlier ? { ...earlier, ...line } : line);
  }
  return lines;
}

export function describeOrder(id: string, record: OrderRecord, codeOf: (key: string) => string): Order {
  const lines = [...linesBySku(record.lines).values()];
  for (const line of lines) line.sku = codeOf(line.sku);
  return {
    id,
    status: record.status,
    version: record.version,
    createdAt: isoTime(record.createdAtMs),
    expiresAt: formatExpiry(record.expiresAtMs),
    buyer: record.buyer,
    sale: record.saleId,
    channel: record.channel,
    note: record.note,
    lines,
    shipments: (record.shipments ?? []).map((shipment) => describeShipment(shipment, codeOf)),
  };
}

export function describeShipment(
  { id, atMs, tracking, lines, left }: StoredShipment,
  codeOf: (key: string) => string,
): OrderShipment {
  const shipment: OrderShipment = { id, at: isoTime(atMs), tracking: tracking ?? null };
  if (lines)
    shipment.lines = lines.map(([key, quantity, location = MAIN]) => ({ sku: codeOf(key), quantity, location }));
  if (left) shipment.skusLeft = left;
  return shipment;
}

export function unshipped(line: Pick<OrderLine, "quantity" | "shipped" | "cancelled">): number {
  return line.quantity - line.shipped - line.cancelled;
}

/** Whether its unshipped units are pending. */
export function holdsStock(status: OrderStatus): boolean {
  return status === "held" || status === "paid";
}

export function formatExpiry(expiresAtMs: number): string | null {
  return expiresAtMs === 0 ? null : isoTime(expiresAtMs);
}

const isoTimes = new Map<number, string>();
const MAX_ISO_TIMES = 64;

/** As `toISOString`, which is slow enough to show when a batch of orders all have the same few times. */
function isoTime(ms: number): string {
  let text = isoTimes.get(ms);
  if (text === undefined) {
    if (isoTimes.size === MAX_ISO_TIMES) isoTimes.clear();
    text = new Date(ms).toISOString();
    isoTimes.set(ms, text);
  }
  return text;
}
