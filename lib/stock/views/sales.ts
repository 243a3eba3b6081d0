// Flash sales as the dashboard shows them.
import { z } from "zod";
import { Id } from "../commands";
import type { Actor } from "../records/ledger";
import type { Sale, SaleItem, SaleRules } from "../records/sale";
import { type SaleStock, sellable } from "./sale-stock";

/** `archived`: its SKU is, so it refuses every order until that is restored. */
export type SalePhase = "scheduled" | "paused" | "live" | "soldOut" | "noStock" | "archived" | "ended" | "calledOff";

export interface SaleItemView extends SaleItem, SaleStock {
  productName: string;
  /** The SKU's own. */
  name: string;
  archived: boolean;
}

export interface SaleView extends Sale {
  items: SaleItemView[];
  /** Empty where its SKUs are of several products. */
  productName: string;
  phase: SalePhase;
  /** It is over, and a later end would start it again. */
  mayRestart: boolean;
  /** It has a limit per buyer or has had one, and so knows what buyers have taken since. */
  countsBuyers: boolean;
  /** Orders that were turned away. */
  refused: number;
  /** Of all its SKUs. */
  available: number;
}

export interface SaleList {
  items: SaleView[];
  nextCursor: string | null;
}

export interface SaleWatch {
  sale: SaleView;
  /** The sale's new orders in each whole second of the last minute, oldest first. Empty outside the sale's time. */
  pace: { atMs: number; orders: number }[];
}

/** Its quotas name SKUs by their codes. `ends`: the seller ended the sale, or called it off. */
export interface SaleChange {
  at: string;
  actor: Actor;
  before: SaleRules;
  after: SaleRules;
  ends: boolean;
}

export interface SaleChoice extends SaleStock {
  code: string;
  name: string;
}

export interface SaleChoices {
  /** `all` is null for a product with more SKUs than a sale can have. */
  products: { id: string; name: string; matches: SaleChoice[]; all: SaleChoice[] | null }[];
}

export const OfSale = z.strictObject({ saleId: Id });
/** The cursor counts the sales on earlier pages. */
export const SalesQuery = z.object({ cursor: z.coerce.number().int().min(0).default(0) });

export function salePhase(sale: Sale, items: SaleItemView[], nowMs: number): SalePhase {
  const [startsAtMs, endsAtMs] = [Date.parse(sale.startsAt), Date.parse(sale.endsAt)];
  // Its planned end may have passed.
  if (sale.paused) return "paused";
  if (endsAtMs <= startsAtMs) return "calledOff";
  if (nowMs >= endsAtMs) return "ended";
  if (items.every(({ archived }) => archived)) return "archived";
  if (nowMs < startsAtMs) return "scheduled";
  if (sale.sold === sale.quota) return "soldOut";
  return items.some((item) => item.sold < item.quota && sellable(item) > 0) ? "live" : "noStock";
}
