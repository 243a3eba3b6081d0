import { z } from "zod";
import type { Started } from "../../simulator/simulator";
import { Id, SkuCode } from "../../stock/commands";
import type { Refusal, Result } from "../../stock/results";
import { DEFAULT_WORKLOAD, type NotStarted, type Plan } from "../../stock/simulation";
import { readSku } from "../catalogue/read-sku";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { findSaleView } from "../sales/list-sales";
import { NO_SALE } from "../sales/read-sale";
import type { Seller } from "../shops/membership";
import { findExclusiveSale } from "./exclusive-sale";
import { CROWD, withinTries } from "./workload";

/** With `saleId` it rehearses that sale, on all its SKUs. */
export const FlashSale = z.strictObject({ sku: SkuCode, ...CROWD, saleId: Id.optional() }).check(withinTries);
export type FlashSale = z.output<typeof FlashSale>;

type Subject = Pick<Plan, "sku" | "stock" | "inPlace" | "sale">;

/** On a copy of the available stock. Only in a demo shop, and unless it rehearses a sale, on the SKU itself. */
export async function startFlashSale(
  context: Context,
  seller: Pick<Seller, "shop" | "actor">,
  { sku, saleId, ...crowd }: FlashSale,
): Promise<Started | NotStarted | Refusal> {
  const found = await (saleId === undefined ? ofSku(context, seller, sku) : ofSale(context, seller.shop, saleId));
  if (!found.ok) return found;
  const fixed = { strategies: ["engine"], pauseMs: 0, wipe: false } satisfies Partial<Plan>;
  return context.simulator.start(seller, { ...DEFAULT_WORKLOAD, ...crowd, ...found.subject, ...fixed });
}

async function ofSku(
  context: Context,
  seller: Pick<Seller, "shop" | "actor">,
  code: string,
): Promise<Result<{ subject: Subject }>> {
  const found = await readSku(context, seller, { code });
  if (!found.ok) return found;
  // A bundle has no numbers of its own to judge a run by.
  const inPlace = seller.shop.kind === "demo" && !found.sku.parts;
  const subject = { sku: found.sku.code, stock: found.sku.available, inPlace };
  return orUnavailable<{ subject: Subject }>(context, async () => {
    const sale = subject.inPlace && (await findExclusiveSale(context.dbOf(seller.shop), seller.shop.id, code));
    if (!sale) return { ok: true, subject };
    const { id, startsAt, perBuyerLimit, items } = sale;
    if (sale.paused) return { ok: false, code: "sale_paused", sale: id };
    if (sale.phase === "scheduled") return { ok: false, code: "sale_not_started", sale: id, startsAt };
    // Or the judge would take the sale's refusals for a fault.
    const { quota = 0, sold = 0 } = items.find(({ sku }) => sku === subject.sku) ?? {};
    return { ok: true, subject: { ...subject, sale: { quota: quota - sold, perBuyerLimit, exclusive: true } } };
  });
}

function ofSale(context: Context, shop: Seller["shop"], saleId: string): Promise<Result<{ subject: Subject }>> {
  return orUnavailable<{ subject: Subject }>(context, async () => {
    const found = await findSaleView(context.dbOf(shop), shop.id, saleId);
    if (!found) return NO_SALE;
    const { id, sku, available, quota, perBuyerLimit, exclusive } = found;
    const items = found.items.map((item) => ({ sku: item.sku, stock: item.available, quota: item.quota }));
    return { ok: true, subject: { sku, stock: available, sale: { id, quota, perBuyerLimit, exclusive, items } } };
  });
}
