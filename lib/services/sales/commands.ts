import type { Caller } from "../../engine/types";
import type { CreateSale } from "../../stock/commands";
import type { SaleResult } from "../../stock/results";
import type { Context } from "../context";

export function createSale({ engine }: Context, caller: Caller, input: CreateSale): Promise<SaleResult> {
  return engine.createSale(caller, input);
}

/** To a program, the terms of a sale that was cut short are a replay. To a seller, that would say that it is on again. */
export async function scheduleSale(context: Context, caller: Caller, input: CreateSale): Promise<SaleResult> {
  const result = await createSale(context, caller, input);
  const cutShort = result.ok && Date.parse(result.sale.endsAt) !== Date.parse(input.endsAt);
  return cutShort ? { ok: false, code: "id_reused" } : result;
}

export function endSale({ engine }: Context, caller: Caller, input: { saleId: string }): Promise<SaleResult> {
  return engine.endSale(caller, input.saleId);
}
