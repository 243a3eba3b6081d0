import { awaited, type Delivery, type DeliveryLine, type MissingFate } from "../records/delivery";
import type { Actor } from "../records/ledger";
import type { Result } from "../results";

export const DELIVERY_TABS = ["open", "draft", "closed"] as const;
type DeliveryTab = (typeof DELIVERY_TABS)[number];

interface DraftLine {
  sku: string;
  quantity: number;
  unitCost: string | null;
}

/** A transfer if it has `from`. It may still lack its supplier or its lines. */
export interface DraftContent {
  to: string;
  from: string | null;
  supplier: string | null;
  expectedAt: string | null;
  note: string | null;
  lines: DraftLine[];
}

/** `sending`: the engine may have it already, so it cannot be changed until that is known. */
export const DRAFT_STATES = ["draft", "sending", "sent", "discarded"] as const;
type DraftState = (typeof DRAFT_STATES)[number];

export interface Draft extends DraftContent {
  draftId: string;
  /** The id that it will have as a delivery. */
  id: string;
  state: DraftState;
  version: number;
}

/** `draft` is null until it is first saved. */
export interface DraftView {
  draft: Draft | null;
  /** Of its lines' SKUs, by `skuKey`. */
  names: [key: string, name: string][];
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
  type: "sent" | "received" | "closed" | MissingFate;
  units: number;
  /** The part of a receipt that was put aside. */
  damaged: number;
  /** A receipt's id. */
  reference: string | null;
}

export interface DeliveryView {
  delivery: Omit<Delivery, "lines"> & { lines: (DeliveryLine & { name: string })[] };
  steps: DeliveryStep[];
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
