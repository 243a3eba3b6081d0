import type { Caller } from "../../engine/types";
import type { ChangeStock } from "../../stock/commands";
import type { SkuEdit } from "../../stock/commands/catalogue";
import type { Result, SkusResult } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { editSkus } from "./edit-skus";
import { readSku } from "./read-sku";
import type { Reader } from "./sku-views";

export function changeStock({ engine }: Context, caller: Caller, input: ChangeStock): Promise<SkusResult> {
  return engine.changeStock(caller, input);
}

export function archiveSkus({ engine }: Context, caller: Caller, input: { codes: string[] }): Promise<SkusResult> {
  return engine.archiveSkus(caller, input.codes);
}

/** For the API, to which an archived SKU is not there. */
export async function patchSku(
  context: Context,
  caller: Reader,
  edit: SkuEdit,
): Promise<Result<{ sku: CatalogueSku }>> {
  const found = await readSku(context, caller, edit);
  const edited = found.ok ? await editSkus(context, caller, { skus: [edit] }) : found;
  return edited.ok ? readSku(context, caller, edit) : edited;
}
