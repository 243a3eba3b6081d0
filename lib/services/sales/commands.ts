import type { Caller } from "../../engine/types";
import type { CreateSale } from "../../stock/commands";
import type { SaleResult } from "../../stock/results";
import type { Context } from "../context";

export function createSale({ engine }: Context, caller: Caller, input: CreateSale): Promise<SaleResult> {
  return engine.createSale(caller, input);
}

export function endSale({ engine }: Context, caller: Caller, input: { saleId: string }): Promise<SaleResult> {
  return engine.endSale(caller, input.saleId);
}
