import type { Part } from "./bundle";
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
  /** Only on a line that was ordered with `preorder`: its unshipped units that are not there yet. */
  waiting?: number;
  /** Only on a bundle's line, whose `returned` then counts those of which every part is back. */
  parts?: OrderedPart[];
}

/** `quantity` go into one bundle. `returned` is the part's own units, over all the line's bundles. */
interface OrderedPart extends Part {
  returned: number;
}

export interface OrderShipment {
  id: string;
  at: string;
  tracking: string | null;
  /**
   * The units that left the shelves, so a bundle's parts, each with its `bundle`. Left out of the early shipments of an
   * order that has shipped very many lines.
   */
  lines?: { sku: string; quantity: number; location: string; bundle?: string }[];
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

/** What few lines have. */
interface LineExtras {
  waiting?: number;
  /** It takes no stock itself. Its parts have lines of their own. */
  isBundle?: true;
  /** The bundle that it is a part of, and its units in one. `per` is 0 once the order has that bundle without it. */
  of?: string;
  per?: number;
}

export type StoredLine = Omit<OrderLine, "parts"> & LineExtras;

/**
 * How both stores keep a line: positional, because there are millions. There is one for each SKU and sale, and one for
 * each part of each bundle.
 */
export type PackedLine = [
  skuKey: string,
  quantity: number,
  shipped: number,
  returned: number,
  cancelled: number,
  sale?: string | false,
  extras?: LineExtras,
];

/** No location means `main`. */
export type ShippedLine = [skuKey: string, quantity: number, location?: string, bundleKey?: string];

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
export function unpackLine([sku, quantity, shipped, returned, cancelled, sale, extras]: PackedLine): StoredLine {
  const line: StoredLine = { sku, quantity, shipped, returned, cancelled };
  if (sale) line.sale = sale;
  return extras ? Object.assign(line, extras) : line;
}

export function packLine({ sku, quantity, shipped, returned, cancelled, sale, ...extras }: StoredLine): PackedLine {
  if (Object.values(extras).some((value) => value !== undefined))
    return [sku, quantity, shipped, returned, cancelled, sale ?? false, extras];
  return sale === undefined
    ? [sku, quantity, shipped, returned, cancelled]
    : [sku, quantity, shipped, returned, cancelled, sale];
}

/** Tells a bundle's part from the same SKU on its own. */
export function lineIdOf({ sku, of }: { sku: string; of?: string | null }): string {
  return of ? `${sku}\n${of}` : sku;
}

/** Adds up the lines that have one id, and leaves out those that have none. */
function addUp(lines: StoredLine[], idOf: (line: StoredLine) => string | undefined): Map<string, StoredLine> {
  const sums = new Map<string, StoredLine>();
  for (const line of lines) {
    const id = idOf(line);
    if (id === undefined) continue;
    const earlier = sums.get(id);
    if (earlier) {
      for (const field of ["quantity", "shipped", "returned", "cancelled"] as const) line[field] += earlier[field];
      if (earlier.waiting !== undefined) line.waiting = earlier.waiting + (line.waiting ?? 0);
    }
    sums.set(id, earlier ? { ...earlier, ...line } : line);
  }
  return sums;
}

/** The order as the shelves see it: a line for each SKU that has units, by `skuKey`, so with parts in place of bundles. */
export function linesBySku(packed: PackedLine[]): Map<string, OrderLine> {
  return addUp(packed.map(unpackLine), ({ sku, isBundle }) => (isBundle ? undefined : sku));
}

/** Every kind of line, by `lineIdOf`. */
export function linesById(packed: PackedLine[]): Map<string, StoredLine> {
  return addUp(packed.map(unpackLine), lineIdOf);
}

/** The order as its buyer sees it. `codeOf` is given each `skuKey`. */
export function orderedLines(packed: PackedLine[], codeOf: (key: string) => string = (key) => key): OrderLine[] {
  const lines: OrderLine[] = [];
  let partsOf: Map<string, OrderedPart[]> | undefined;
  const stored = linesById(packed);
  for (const { sku, of, per, returned } of stored.values()) {
    if (!of || !per) continue;
    partsOf ??= new Map();
    partsOf.set(of, [...(partsOf.get(of) ?? []), { sku: codeOf(sku), quantity: per, returned }]);
  }
  for (const line of stored.values()) {
    if (line.of) continue;
    const parts = line.isBundle && (partsOf?.get(line.sku) ?? []);
    line.sku = codeOf(line.sku);
    lines.push(parts ? bundleLine(line, parts) : line);
  }
  return lines;
}

function bundleLine({ isBundle: _, ...line }: StoredLine, parts: OrderedPart[]): OrderLine {
  const wholes = parts.map(({ quantity, returned }) => Math.floor(returned / quantity));
  return { ...line, returned: Math.min(line.shipped, ...wholes), parts };
}

/** As `linesBySku`, of the lines that an `Order` has, and by code. */
export function stockLinesOf(lines: OrderLine[]): Map<string, OrderLine> {
  const expanded = lines.flatMap(
    ({ parts, ...line }) =>
      parts?.map(({ sku, quantity: per, returned }) => {
        const [quantity, shipped, cancelled] = [line.quantity * per, line.shipped * per, line.cancelled * per];
        return { sku, quantity, shipped, returned, cancelled };
      }) ?? line,
  );
  return addUp(expanded, ({ sku }) => sku);
}

export function describeOrder(id: string, record: OrderRecord, codeOf: (key: string) => string): Order {
  const lines = orderedLines(record.lines, codeOf);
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
    shipment.lines = lines.map(([key, quantity, location = MAIN, bundle]) => ({
      sku: codeOf(key),
      quantity,
      location,
      ...(bundle && { bundle: codeOf(bundle) }),
    }));
  if (left) shipment.skusLeft = left;
  return shipment;
}

export function unshipped(line: Pick<OrderLine, "quantity" | "shipped" | "cancelled">): number {
  return line.quantity - line.shipped - line.cancelled;
}

/** Its unshipped units that are on the shelves for it, and so pending while the order `holdsStock`. */
export function inStock(line: Pick<OrderLine, "quantity" | "shipped" | "cancelled" | "waiting">): number {
  return unshipped(line) - (line.waiting ?? 0);
}

/** Whether its units are pending or waiting. */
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
