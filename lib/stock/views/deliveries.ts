import {
  awaited,
  type Delivery,
  type DeliveryLine,
  type DeliveryReceipt,
  type DeliveryStatus,
  type MissingFate,
} from "../records/delivery";
import type { Actor } from "../records/ledger";
import type { Result } from "../results";

export const DELIVERY_TABS = ["open", "draft", "closed"] as const;
type DeliveryTab = (typeof DELIVERY_TABS)[number];

/** As it is called today. */
export interface NamedSku {
  key: string;
  sku: string;
  name: string;
  /** Only on an order to the SKU's own supplier. */
  supplierCode: string | null;
}

export interface DraftLine {
  sku: string;
  quantity: number;
  unitCost: string | null;
}

/** A transfer if it has `from`. It may still lack its supplier or its lines. */
export interface DraftContent<About = unknown> {
  to: string;
  from: string | null;
  supplier: string | null;
  expectedAt: string | null;
  note: string | null;
  lines: (DraftLine & About)[];
}

/** `sending`: the engine may have it already, so it cannot be changed until that is known. */
export const DRAFT_STATES = ["draft", "sending", "sent", "discarded"] as const;
type DraftState = (typeof DRAFT_STATES)[number];

export interface Draft<About = unknown> extends DraftContent<About> {
  draftId: string;
  /** The id that it will have as a delivery. */
  id: string;
  state: DraftState;
  version: number;
}

/** `draft` is null until it is first saved. */
export interface DraftView {
  draft: Draft<NamedSku> | null;
  currency: string;
}

/** `id_reused` says that someone else has changed, sent or discarded the draft. */
export type DraftResult = Result<{ draft: Draft }>;

export interface DeliverySummary extends Pick<Delivery, "id" | "to" | "from" | "supplier" | "expectedAt"> {
  /** Of a draft. */
  draftId?: string;
  status: DeliveryTab;
  /** These three count only the SKU that the list is for, if any. */
  ordered: number;
  received: number;
  left: number;
}

export interface DeliveryList {
  items: DeliverySummary[];
  nextCursor: string | null;
  drafts: number;
  /** In a list for one SKU: its code, and what all its open deliveries await. */
  sku: { code: string; incoming: number } | null;
}

export interface DeliveryStep {
  seq: number;
  at: string;
  actor: Actor;
  type: "sent" | "amended" | "received" | "corrected" | "closed" | MissingFate;
  skus: number;
  units: number;
  /** The part of a receipt that was put aside. */
  damaged: number;
  /** The id of a receipt, a correction or an amendment. */
  reference: string | null;
  /** As an amendment left it. */
  expectedAt: string | null;
  /** Where the step opened or closed the delivery. */
  turned: DeliveryStatus | null;
}

/** Long receipts and early ones come without their `lines`. */
export interface ListedReceipt extends DeliveryReceipt {
  units: number | null;
}

export type NamedLine = DeliveryLine & NamedSku;

/** Its units that orders wait for, and those on their way to locations that sell. */
export interface WaitedSku {
  code: string;
  waiting: number;
  incoming: number;
}

export interface DeliveryView {
  delivery: Omit<Delivery, "lines"> & { lines: NamedLine[] };
  /** Both are newest first. */
  receipts: ListedReceipt[];
  steps: DeliveryStep[];
  /** Of an open purchase order whose units will go on sale: its SKUs that orders wait for. */
  waited: WaitedSku[];
  currency: string;
}

export function totalsOf(lines: DeliveryLine[]): Pick<DeliverySummary, "ordered" | "received" | "left"> {
  const sum = (unitsOf: (line: DeliveryLine) => number): number => lines.reduce((all, line) => all + unitsOf(line), 0);
  return { ordered: sum((line) => line.quantity), received: sum((line) => line.received), left: sum(awaited) };
}

/** When it becomes late. A day lasts until its end in the time zone of whoever runs this. */
function dueAtMs(expectedAt: string): number {
  return Date.parse(expectedAt.includes("T") ? expectedAt : `${expectedAt}T23:59:59.999`);
}

export function isLate({ status, expectedAt }: Pick<DeliverySummary, "status" | "expectedAt">, nowMs: number): boolean {
  return status === "open" && expectedAt !== null && dueAtMs(expectedAt) < nowMs;
}
