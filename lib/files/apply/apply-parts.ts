import type { DefineSku } from "../../stock/commands/catalogue";
import { type ImportRow, keyOfRow, type Recipe, type RowProblem } from "../../stock/imports";
import type { Refusal, Result } from "../../stock/results";
import { areSameParts } from "../plan/match-parts";
import type { KnownSku } from "../plan/shop-catalogue";
import { leaveOut } from "./apply-details";

interface Shop {
  find(keys: string[]): Promise<Map<string, KnownSku>>;
  /** Gives the key that each of these codes leads to by now. */
  findKeys(codes: string[]): Promise<(code: string) => string>;
  define(command: DefineSku): Promise<Result>;
  restore(code: string): Promise<Result>;
  /** Called after rows have been changed in place. */
  save(): Promise<void>;
}

/** Gives SKUs the rows' parts, and restores those that are archived, where that is still possible. Safe to repeat. */
export async function applyParts(rows: ImportRow[], { find, findKeys, define, restore, save }: Shop): Promise<Result> {
  const defined = rows.filter((row) => row.recipe && !row.problem);
  if (defined.length === 0) return { ok: true };
  const known = await find(defined.map(keyOfRow));
  const keyNow = await findKeys(defined.flatMap(({ recipe }) => recipe?.parts.map(({ sku }) => sku) ?? []));

  async function applyOne(row: ImportRow): Promise<Result> {
    const { parts, replaces } = row.recipe as Recipe;
    const sku = known.get(keyOfRow(row));
    const isDone = areSameParts(sku?.parts, parts);
    if (!isDone && !areSameParts(sku?.parts, replaces))
      return drop(row, { kind: "edited_since", text: row.details?.parts ?? "" });
    const recoded = !isDone && parts.find((part) => keyNow(part.sku) !== part.key);
    if (recoded) return drop(row, { kind: "part_changed", text: recoded.sku });
    const stated = parts.map(({ key: _, ...part }) => part);
    let result: Result = isDone ? { ok: true } : await define({ code: row.sku, parts: stated });
    if (result.ok && row.restored && sku?.archived) result = await restore(row.sku);
    const problem = !result.ok && problemOf(result, row);
    return problem ? drop(row, problem) : result;
  }

  const results = await Promise.all(defined.map(applyOne));
  if (defined.some(({ recipe }) => !recipe)) await save();
  return results.find(({ ok }) => !ok) ?? { ok: true };
}

/** The row is refused, unless it has done something else. */
function drop(row: ImportRow, problem: RowProblem): Result {
  if (!row.restored && (row.outcome === "created" || row.edit || row.newCode)) leaveOut(row, [problem]);
  else Object.assign(row, { outcome: "refused", problem });
  row.isBundle = row.recipe?.replaces ? true : undefined;
  row.recipe = undefined;
  return { ok: true };
}

/** Undefined where a later try may succeed. */
function problemOf(refusal: Refusal, row: ImportRow): RowProblem | undefined {
  const [line] = ("lines" in refusal && refusal.lines) || [];
  if (line?.code === "sku_has_stock")
    return { kind: "has_units", units: line.units, incoming: line.incoming, waiting: line.waiting };
  if (line?.code === "sku_is_part") return { kind: "is_part", text: line.bundles?.[0] ?? "…" };
  if (line) return { kind: "part_changed", text: line.sku };
  return refusal.code === "invalid_request" ? { kind: "part_changed", text: row.sku } : undefined;
}
