// Flash sales as the dashboard shows them.
import { z } from "zod";
import { Id } from "../commands";
import type { Sale } from "../sale";

/** `archived`: its SKU is, so it refuses every order until that is restored. */
export type SalePhase = "scheduled" | "live" | "soldOut" | "noStock" | "archived" | "ended" | "calledOff";

export interface SaleView extends Sale {
  phase: SalePhase;
  /** Orders that were turned away. */
  refused: number;
  /** The SKU's available units, which may run out before the quota does. */
  available: number;
}

export interface SaleList {
  items: SaleView[];
  nextCursor: string | null;
}

export interface SaleWatch {
  sale: SaleView;
  /** The product's name, followed by the SKU's own. */
  name: string;
  /** The sale's new orders in each whole second of the last minute, oldest first. Empty outside the sale's time. */
  pace: { atMs: number; orders: number }[];
}

export const OfSale = z.strictObject({ saleId: Id });
/** The cursor counts the sales on earlier pages. */
export const SalesQuery = z.object({ cursor: z.coerce.number().int().min(0).default(0) });

export function salePhase(
  sale: Sale,
  { available, archived }: { available: number; archived: boolean },
  nowMs: number,
): SalePhase {
  const [startsAtMs, endsAtMs] = [Date.parse(sale.startsAt), Date.parse(sale.endsAt)];
  if (endsAtMs <= startsAtMs) return "calledOff";
  if (nowMs >= endsAtMs) return "ended";
  if (archived) return "archived";
  if (nowMs < startsAtMs) return "scheduled";
  if (sale.sold === sale.quota) return "soldOut";
  return available === 0 ? "noStock" : "live";
}
