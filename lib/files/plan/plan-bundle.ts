// The rows of a SKU that is a bundle, or that the file gives parts. No count of theirs ever becomes units.
import type { ImportRow, KeyedPart, RowProblem } from "../../stock/imports";
import { MAX_BUNDLES_OF_PART } from "../../stock/limits";
import type { FileRow } from "../read/file-row";
import { setCountAside } from "./match-bundles";
import { areSameParts, type FindNameable, matchParts } from "./match-parts";
import { keepNewerDetails, planDetails, replacedBy } from "./plan-details";
import { leftOutRow, noteRename, type PlanRules, plannedRow, planSku, type SkuRows } from "./plan-sku";
import type { KnownSku } from "./shop-catalogue";

export interface BundleLookUps {
  find: FindNameable;
  /** By key, how many bundles each part is in. Those that are planned are added. */
  uses: Map<string, number>;
  /** The code of a bundle that the SKU of this key is a part of. */
  bundleOf(key: string): string | undefined;
}

export function hasPartsCell({ details }: FileRow): boolean {
  return details?.parts !== undefined;
}

/** A SKU's rows may repeat its parts. Two texts are enough to refuse it. */
export function partsCellsOf(group: SkuRows): string[] {
  return [...new Set(group.flatMap(({ details }) => details?.parts ?? []))].slice(0, 2);
}

/** `lookUps` are needed where a row has a Parts cell. */
export function planBundle(
  group: SkuRows,
  sku: KnownSku | undefined,
  rules: PlanRules,
  lookUps?: BundleLookUps,
): ImportRow[] {
  const kept = sku ? keepNewerDetails(group, sku, rules) : [];
  // The parts were an old export's, and the SKU has ceased to be a bundle since.
  if (!sku?.parts && !group.some(hasPartsCell)) return planSku(group, sku, rules, kept);

  for (const row of group) setCountAside(row);
  const parts = faultOf(group, sku) ?? (lookUps && partsOf(group, sku, lookUps));
  const rows =
    parts && "kind" in parts
      ? group.map((row) => leftOutRow(row, sku, row.problem?.kind === "blank" ? parts : (row.problem ?? parts), rules))
      : [bundleRow(group, sku, parts, rules)];
  noteRename(group, rows);
  for (const row of rows) if (sku?.parts || !row.problem) row.isBundle = true;
  if (rows[0] && kept.length > 0) rows[0].notTaken = kept;
  return rows;
}

/** Whether it names a part that another row would make a bundle, and so is better planned after that row. */
export function dependsOnOtherRow(
  group: SkuRows,
  sku: KnownSku | undefined,
  { find, bundleOf }: BundleLookUps,
): boolean {
  const [{ key }, [text]] = [group[0], partsCellsOf(group)];
  if (text === undefined || (sku && ownProblemOf(sku, bundleOf(key)))) return false;
  const parts = matchParts(text, key, find);
  if (!("kind" in parts) || parts.kind !== "part_is_bundle") return false;
  // A part that the cell names by an alias is not found by its code.
  const part = find(parts.text);
  return !part || part.isUnsettled;
}

function faultOf(group: SkuRows, sku: KnownSku | undefined): RowProblem | undefined {
  const faulty = group.find(({ problem }) => problem && problem.kind !== "blank");
  if (faulty) return { kind: "other_row_refused", otherRow: faulty.row };
  return !sku && group[0].codeNote === "list" ? { kind: "several_codes", text: group[0].sku } : undefined;
}

/** Undefined where no cell is filled. */
function partsOf(
  group: SkuRows,
  sku: KnownSku | undefined,
  { find, uses, bundleOf }: BundleLookUps,
): KeyedPart[] | RowProblem | undefined {
  const { key } = group[0];
  const [text, otherText] = partsCellsOf(group);
  if (text === undefined) return undefined;
  const rowOf = (cell: string): number => group.find(({ details }) => details?.parts === cell)?.row ?? 0;
  if (otherText !== undefined) return { kind: "parts_disagree", row: rowOf(text), otherRow: rowOf(otherText) };
  const parts = matchParts(text, key, find);
  if ("kind" in parts) return parts;
  return (sku && ownProblemOf(sku, bundleOf(key))) ?? claimParts(parts, sku, uses) ?? parts;
}

function ownProblemOf(sku: KnownSku, bundle: string | undefined): RowProblem | undefined {
  const { owned: units, incoming, waiting, takesPreorders } = sku;
  if (units + incoming + waiting > 0) return { kind: "has_units", units, incoming, waiting };
  if (takesPreorders) return { kind: "takes_preorders" };
  return bundle === undefined ? undefined : { kind: "is_part", text: bundle };
}

function claimParts(parts: KeyedPart[], sku: KnownSku | undefined, uses: Map<string, number>): RowProblem | undefined {
  const added = parts.filter(({ key }) => sku?.archived || !sku?.parts?.some((own) => own.key === key));
  const full = added.find(({ key }) => (uses.get(key) ?? 0) >= MAX_BUNDLES_OF_PART);
  if (full) return { kind: "part_too_common", text: full.sku, max: MAX_BUNDLES_OF_PART };
  for (const { key } of added) uses.set(key, (uses.get(key) ?? 0) + 1);
  return undefined;
}

function bundleRow(
  group: SkuRows,
  sku: KnownSku | undefined,
  parts: KeyedPart[] | undefined,
  rules: PlanRules,
): ImportRow {
  const [first, ...others] = group;
  const row = plannedRow(first, sku, "changed");
  if (others.length > 0) row.otherRows = others.map((each) => each.row);
  if (sku?.archived && !parts) return { ...row, outcome: "skipped", problem: { kind: "bundle_archived" } };
  if (!sku || sku.archived) Object.assign(row, { outcome: "created", after: 0 });
  if (sku?.archived) Object.assign(row, { productId: sku.productId, restored: true });
  if (parts && (row.outcome === "created" || !areSameParts(parts, sku?.parts)))
    row.recipe = { parts, replaces: sku?.parts ?? undefined };

  const { edit, leftOut } = planDetails(group, sku, rules, []);
  const isEdited = Object.values(edit).some((value) => value !== undefined);
  if (isEdited) Object.assign(row, { edit, replaces: sku && replacedBy(edit, sku) });
  // Beside its parts, a 0 says only that it has no units.
  const isCounted = group.some(({ quantity, current }) => (parts ? /[^0.,]/ : /./).test(quantity || current));
  if (isCounted) leftOut.push({ kind: "bundle_count" });
  if (!row.recipe && !isEdited) {
    row.problem = leftOut.shift();
    row.outcome = !row.problem ? "unchanged" : row.problem.kind === "bundle_count" ? "skipped" : "refused";
  }
  if (leftOut.length > 0) row.leftOut = leftOut;
  return row;
}
