import { CreateSale, EditSale } from "../../stock/commands/sales";
import type { SaleResult } from "../../stock/results";
import { OfSale } from "../../stock/views/sales";
import { defineWrite } from "../use-case";

export const createSale = defineWrite(
  { input: CreateSale, key: "write" },
  ({ engine }, caller, input): Promise<SaleResult> => engine.createSale(caller, input),
);

/** To a program, the terms of a sale that was cut short are a replay. To a seller, that would say that it is on again. */
export const scheduleSale = defineWrite(
  { input: CreateSale, role: "staff" },
  async (context, caller, input): Promise<SaleResult> => {
    const result = await createSale(context, caller, input);
    const cutShort = result.ok && Date.parse(result.sale.endsAt) !== Date.parse(input.endsAt);
    return cutShort ? { ok: false, code: "id_reused" } : result;
  },
);

export const editSale = defineWrite(
  { input: OfSale.extend(EditSale.shape), role: "staff", key: "write" },
  ({ engine }, caller, { saleId, ...edit }): Promise<SaleResult> => engine.editSale(caller, saleId, edit),
);

export const endSale = defineWrite(
  { input: OfSale, role: "staff", key: "write" },
  ({ engine }, caller, input): Promise<SaleResult> => engine.endSale(caller, input.saleId),
);
