import { findParts, spellParts } from "../../db/queries/bundles";
import { findSku, type SkuRow } from "../../db/queries/skus";
import type { Caller } from "../../engine/types";
import type { DefineSku, WholeSkuEdit } from "../../stock/commands/catalogue";
import type { Refusal, Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { editSkus } from "./edit-skus";
import { skuNotFound } from "./read-sku";

interface Before {
  row: SkuRow;
  parts: DefineSku["parts"];
}

/**
 * Changes a SKU's codes, parts and terms, which the engine keeps, and its details, which MySQL does: all or none. No
 * transaction can span them, since the engine's flush would wait for its lock. Gives a code that finds the SKU afterwards.
 */
export async function editWholeSku(
  context: Context,
  caller: Caller,
  { newCode, aliases, parts, preorder, code, ...details }: WholeSkuEdit,
): Promise<Result<{ code: string }>> {
  async function edit(code: string, isTrial = false): Promise<Result<{ code: string }>> {
    const edited = await editSkus(context, caller, { skus: [{ ...details, code }] }, { isTrial });
    return edited.ok ? { ok: true, code } : edited;
  }
  const [isNamed, isDefined] = [
    newCode !== undefined || aliases !== undefined,
    parts !== undefined || preorder !== undefined,
  ];
  if (!isNamed && !isDefined) return edit(code);

  const before = await orUnavailable(context, () => readBefore(context, caller, code));
  if (!before.ok) return before;
  const tried = await edit(code, true);
  if (!tried.ok) return tried;

  const { engine } = context;
  const reversals: (() => Promise<Result>)[] = [];
  async function takeBack(refusal: Refusal): Promise<Refusal> {
    for (const reverse of refusal.code === "unavailable" ? [] : reversals.toReversed()) {
      const reversed = await reverse();
      if (!reversed.ok) return reversed;
    }
    return refusal;
  }
  if (isDefined) {
    const defined = await engine.defineSku(caller, { code, parts, preorder });
    if (!defined.ok) return defined;
    const earlier = { code: before.row.code, parts: before.parts, preorder: before.row.preorder };
    if (!defined.replayed) reversals.push(() => engine.defineSku(caller, earlier));
  }
  let codeNow = code;
  if (isNamed) {
    const named = await engine.nameSku(caller, { sku: code, code: newCode, aliases: aliases === null ? [] : aliases });
    if (!named.ok) return takeBack(named);
    codeNow = named.skus[0]?.code ?? code;
    if (!named.replayed) reversals.push(() => restoreNames(context, caller, codeNow, before.row));
  }
  // Another edit may have come between, as one that took a barcode.
  const edited = await edit(codeNow);
  return edited.ok ? edited : takeBack(edited);
}

async function readBefore({ dbOf }: Context, { shop }: Caller, code: string): Promise<Result<Before>> {
  const row = await findSku(dbOf(shop), shop.id, code);
  if (!row) return skuNotFound(code);
  return { ok: true, row, parts: spellParts(row.parts, await findParts(dbOf(shop), shop.id, [row])) };
}

/** In two steps, since a change of code keeps the one before it as an alias. */
async function restoreNames({ engine }: Context, caller: Caller, sku: string, before: SkuRow): Promise<Result> {
  const recoded = await engine.nameSku(caller, { sku, code: before.code });
  return recoded.ok ? engine.nameSku(caller, { sku: before.code, aliases: before.aliases ?? [] }) : recoded;
}
