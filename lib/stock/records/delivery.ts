import type { Actor } from "./ledger";

export const DELIVERY_STATUSES = ["open", "closed"] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** What became of the units that a closed transfer never delivered. */
export const MISSING_FATES = ["lost", "back"] as const;
export type MissingFate = (typeof MISSING_FATES)[number];

export interface DeliveryLine {
  sku: string;
  quantity: number;
  /** Above `quantity` where a supplier sent more. */
  received: number;
  unitCost?: string;
}

/** What one receipt brought of a SKU at one cost. `damaged` is the part of `quantity` that was set aside. */
export interface ReceiptLine {
  sku: string;
  quantity: number;
  damaged: number;
  unitCost?: string;
}

/** A purchase order, or a transfer if it has `from`. */
export interface Delivery {
  id: string;
  status: DeliveryStatus;
  /** Rises with every change. */
  version: number;
  to: string;
  from: string | null;
  supplier: string | null;
  /** A day or a time, as it was given. */
  expectedAt: string | null;
  note: string | null;
  createdAt: string;
  missing: MissingFate | null;
  lines: DeliveryLine[];
}

export interface DeliveryReceipt {
  id: string;
  at: string;
  actor: Actor;
  /** As it now stands. Left out of early receipts where they come to very many lines. */
  lines?: ReceiptLine[];
  /** When it was last corrected. */
  correctedAt: string | null;
}

/** Only MySQL has the receipts. They are oldest first. */
export interface DeliveryWithReceipts extends Delivery {
  receipts: DeliveryReceipt[];
}

/** How both stores keep one. Its lines name SKUs by `skuKey`. */
export interface DeliveryRecord {
  status: DeliveryStatus;
  version: number;
  fingerprint: string;
  createdAtMs: number;
  to: string;
  from?: string;
  supplier?: string;
  expectedAt?: string;
  note?: string;
  missing?: MissingFate;
  lines: DeliveryLine[];
}

/** The units of a line that have not come. */
export function awaited({ quantity, received }: DeliveryLine): number {
  return Math.max(quantity - received, 0);
}

export function describeDelivery(id: string, record: DeliveryRecord, codeOf: (key: string) => string): Delivery {
  const { status, version, to, from = null, supplier = null, expectedAt = null, note = null, missing = null } = record;
  const lines = record.lines.map(({ sku, quantity, received, unitCost }) => ({
    sku: codeOf(sku),
    quantity,
    received,
    ...(unitCost && { unitCost }),
  }));
  const createdAt = new Date(record.createdAtMs).toISOString();
  return { id, status, version, to, from, supplier, expectedAt, note, createdAt, missing, lines };
}
