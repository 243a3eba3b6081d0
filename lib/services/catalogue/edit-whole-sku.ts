import { findSku, type SkuRow } from "../../db/queries/skus";
import type { Caller } from "../../engine/types";
import type { WholeSkuEdit } from "../../stock/commands/catalogue";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { editSkus } from "./edit-skus";
import { skuNotFound } from "./read-sku";

/**
 * Changes a SKU's codes, which the engine keeps, and its details, which MySQL does: both or neither. No transaction can
 * span the two, since the engine's flush would wait for its lock. Gives a code that finds the SKU afterwards.
 */
export async function editWholeSku(
  context: Context,
  caller: Caller,
  { newCode, aliases, code, ...details }: WholeSkuEdit,
): Promise<Result<{ code: string }>> {
  async function edit(code: string, isTrial = false): Promise<Result<{ code: string }>> {
    const edited = await editSkus(context, caller, { skus: [{ ...details, code }] }, { isTrial });
    return edited.ok ? { ok: true, code } : edited;
  }
  if (newCode === undefined && aliases === undefined) return edit(code);

  const found = await orUnavailable<{ before: SkuRow }>(context, async () => {
    const before = await findSku(context.dbOf(caller.shop), caller.shop.id, code);
    return before ? { ok: true, before } : skuNotFound(code);
  });
  if (!found.ok) return found;
  const tried = await edit(code, true);
  if (!tried.ok) return tried;
  const named = await context.engine.nameSku(caller, {
    sku: code,
    code: newCode,
    aliases: aliases === null ? [] : aliases,
  });
  if (!named.ok) return named;

  const codeNow = named.skus[0]?.code ?? code;
  const edited = await edit(codeNow);
  if (edited.ok || edited.code === "unavailable" || named.replayed) return edited;
  // Another edit has come between, as one that took a barcode.
  const restored = await restoreNames(context, caller, codeNow, found.before);
  return restored.ok ? edited : restored;
}

/** In two steps, since a change of code keeps the one before it as an alias. */
async function restoreNames({ engine }: Context, caller: Caller, sku: string, before: SkuRow): Promise<Result> {
  const recoded = await engine.nameSku(caller, { sku, code: before.code });
  return recoded.ok ? engine.nameSku(caller, { sku: before.code, aliases: before.aliases ?? [] }) : recoded;
}
