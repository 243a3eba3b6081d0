import { ChangeStock } from "../../stock/commands";
import { DefineSku, WholeSkuEdit } from "../../stock/commands/catalogue";
import type { Result, SkusResult } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import { defineWrite } from "../use-case";
import { editWholeSku } from "./edit-whole-sku";
import { readSku } from "./read-sku";
import type { Reader } from "./sku-views";

export const changeStock = defineWrite(
  { input: ChangeStock, role: "staff", key: "write" },
  ({ engine }, caller, input): Promise<SkusResult> => engine.changeStock(caller, input),
);

export const archiveSkus = defineWrite(
  { key: "write" },
  ({ engine }, caller, input: { codes: string[] }): Promise<SkusResult> => engine.archiveSkus(caller, input.codes),
);

/** States a SKU's parts, or its terms for pre-orders. */
export const defineSku = defineWrite(
  { input: DefineSku, role: "staff" },
  ({ engine }, caller, input): Promise<SkusResult> => engine.defineSku(caller, input),
);

/** For the API, to which an archived SKU is not there. */
export const patchSku = defineWrite(
  { input: WholeSkuEdit, key: "write" },
  async (context, caller: Reader, edit): Promise<Result<{ sku: CatalogueSku }>> => {
    const found = await readSku(context, caller, edit);
    const edited = found.ok ? await editWholeSku(context, caller, edit) : found;
    return edited.ok ? readSku(context, caller, edited) : edited;
  },
);
