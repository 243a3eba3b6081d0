import type { NameSku } from "../../engine/types";
import { type ImportRow, keyOfRow, type RowProblem } from "../../stock/imports";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import type { KnownSku } from "../plan/shop-catalogue";
import { leaveOut } from "./apply-details";

interface Shop {
  find(keys: string[]): Promise<Map<string, KnownSku>>;
  rename(command: NameSku): Promise<Result>;
  /** Called after rows have been changed in place. */
  save(): Promise<void>;
}

/** Gives SKUs the rows' new codes, where that is still possible. Safe to repeat. */
export async function applyRenames(rows: ImportRow[], { find, rename, save }: Shop): Promise<Result> {
  const renamed = rows.filter((row) => row.newCode && !row.problem);
  if (renamed.length === 0) return { ok: true };
  const known = await find(renamed.map(keyOfRow));

  async function applyOne(row: ImportRow): Promise<Result> {
    const { sku, newCode: text = "" } = row;
    function drop(problem: RowProblem): Result {
      leaveOut(row, [problem]);
      row.newCode = undefined;
      return { ok: true };
    }
    const codeNow = known.get(keyOfRow(row))?.code ?? "";
    if (![sku, text].map(skuKey).includes(skuKey(codeNow))) return drop({ kind: "edited_since", text });
    const result = await rename({ sku, code: text });
    if (result.ok || result.code === "unavailable") return result;
    if (result.code === "sku_exists") return drop({ kind: "code_taken", text });
    return drop({ kind: result.code === "invalid_request" ? "too_many_codes" : "edited_since", text });
  }

  const results = await Promise.all(renamed.map(applyOne));
  if (renamed.some(({ newCode }) => !newCode)) await save();
  return results.find(({ ok }) => !ok) ?? { ok: true };
}
