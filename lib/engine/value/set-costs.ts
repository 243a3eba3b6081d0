import { IdsByShop } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { costChanges } from "../../db/schema/catalogue";
import { fromMinor, toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { atCost, type Balance, ownedOf } from "../../stock/numbers/worth";
import type { Actor } from "../../stock/records/ledger";
import type { CostCause } from "../../stock/views/movements";
import { type SkuStockRow, upsertSkus, VALUE } from "../records/sku-rows";
import { moneyOf } from "./balances";

/** Ledger rows have Redis's time, and revaluations a server's. Up to this far apart, they are kept in order. */
export const CLOCKS_DIFFER_MS = 60_000;

/** The parts of a change in worth that are the cost of goods which shipped, and of those which came back. */
export type Traded = Record<"sold" | "returned", bigint>;

interface Revaluation {
  sku: SkuStockRow;
  after: Balance;
  traded?: Traded;
  imported?: { previewId: string; replacedCost: string | null };
}

/** The statements that book costs which a person has set. The rows are locked, and `after` has the new `unitCost`. */
export function setCosts(edits: Record<"before" | "after", SkuStockRow>[], actor: Actor, previewId?: string): string[] {
  const changes = edits.map(({ before, after: sku }) => ({
    sku,
    after: atCost(ownedOf(sku), toMinorOrNull(sku.unitCost)),
    imported: previewId === undefined ? undefined : { previewId, replacedCost: before.unitCost },
  }));
  return revalue(changes, "person", actor);
}

/** The statements that take some locked SKUs of one shop to other balances, as of now. */
export function revalue(changes: Revaluation[], cause: CostCause, actor: Actor): string[] {
  const shopId = changes[0]?.sku.shopId;
  if (shopId === undefined) return [];
  const atMs = Date.now();
  const booked = changes.map(({ sku, after, traded, imported }) => ({
    shopId,
    skuKey: sku.key,
    atMs,
    actor,
    cause,
    afterSeq: sku.lastSeq,
    hadCost: sku.worth !== null,
    revalued: fromMinor((after.worth ?? 0n) - toMinor(sku.worth ?? "0")),
    sold: traded?.sold ? fromMinor(traded.sold) : null,
    returned: traded?.returned ? fromMinor(traded.returned) : null,
    ...imported,
    owned: after.owned,
    ...moneyOf(after),
  }));
  const keys = IdsByShop.of(
    shopId,
    changes.map(({ sku }) => sku.key),
  );
  const lastRow = (place: string): string => `COALESCE((SELECT at_ms FROM ledger WHERE shop_id = ${shopId}
    AND seq = ${place} AND at_ms BETWEEN ${atMs} AND ${atMs + CLOCKS_DIFFER_MS}), ${atMs})`;
  return [
    ...upsertSkus(
      changes.map(({ sku, after }) => ({ ...sku, ...moneyOf(after) })),
      VALUE,
    ),
    ...insertRows(costChanges, booked),
    `UPDATE skus FORCE INDEX (PRIMARY) SET costed_at_ms = ${lastRow("skus.last_seq")} WHERE ${keys.match("sku_key")}`,
    `UPDATE cost_changes FORCE INDEX (by_sku) SET at_ms = ${lastRow("cost_changes.after_seq")}
      WHERE ${keys.match("sku_key")} AND at_ms = ${atMs}`,
  ];
}
