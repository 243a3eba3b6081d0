import type { Counted, ImportRow, Level, RowOutcome, RowProblem } from "../../stock/imports";
import { MAX_QUANTITY } from "../../stock/limits";
import { MAIN, unitsByLocation } from "../../stock/records/location";
import { skuKey } from "../../stock/records/sku";
import { sumOf } from "../../util/sum-of";
import { type FileRow, NO_STOCK } from "../read/file-row";
import type { StockFile } from "../read/read-stock-file";
import { type CountRules, MILD, type PlannedCounts, planCounts, type SiteCount } from "./plan-counts";
import { type DetailRules, keepNewerDetails, planDetails, replacedBy } from "./plan-details";
import type { KnownSku } from "./shop-catalogue";

export interface PlanRules extends CountRules, DetailRules, Pick<StockFile, "isOwnExport"> {
  /** Those that earlier imports of this delivery note had, by `priceOf`. */
  prices?: Set<string>;
}

export function priceOf(code: string, price: string | null): string {
  return `${skuKey(code)}\n${price}`;
}

/** The rows of one SKU, or one row that names no usable SKU. */
export type SkuRows = [FileRow, ...FileRow[]];

const SKIPPED: RowProblem["kind"][] = [...NO_STOCK, ...MILD, "archived"];
/** A row that gives no new count may still give details. */
const IDLE: (RowProblem["kind"] | undefined)[] = ["blank", "left_differs", "added_before", "moved_since"];

/** Gives one row for all that the SKU takes from the file, and one for each row of the file that is left out. */
export function planSku(
  group: SkuRows,
  sku: KnownSku | undefined,
  rules: PlanRules,
  kept = sku ? keepNewerDetails(group, sku, rules) : [],
): ImportRow[] {
  // Our own export's pending units are these very orders, and its count is the actual whatever became of them.
  if (sku && rules.isOwnExport) for (const row of group) row.heldBack = undefined;
  const filled = group.filter((row) => !isBlank(row));
  const planned = planCounts(filled, sku, rules);
  const rows = planRows(group, sku, planned, rules);
  noteRename(group, rows);
  const [first] = rows;
  if (!first) return rows;
  if (kept.length > 0) first.notTaken = kept;
  if (rules.prices) noteNewPrice(first, group, sku, rules.prices);
  if (planned.moved.length > 0) first.moved = rules.repeated?.answer;
  if (planned.numbers.length > 0) first.counted = countedOf(planned, first);
  return rows;
}

/** A row that gives no new count still renames its SKU. One that is refused does not. */
export function noteRename(group: SkuRows, rows: ImportRow[]): void {
  const newCode = group.find(({ isRename }) => isRename)?.sku;
  const row = newCode && rows.find(({ outcome }) => outcome !== "refused");
  if (row)
    Object.assign(row, { newCode, problem: undefined, outcome: row.outcome === "created" ? "created" : "changed" });
}

/** The units that came before are averaged in at the old price, and some may have been sold since. */
function noteNewPrice(row: ImportRow, group: SkuRows, sku: KnownSku | undefined, prices: Set<string>): void {
  const wasAdded = row.addedBefore || row.problem?.kind === "added_before" || row.problem?.kind === "added_more";
  const text = group.find(
    ({ sku: code, cost }) => typeof cost === "string" && cost !== sku?.unitCost && !prices.has(priceOf(code, cost)),
  )?.details?.cost;
  if (wasAdded && text && sku?.unitCost) row.leftOut = [...(row.leftOut ?? []), { kind: "repriced", text }];
}

function isBlank(row: FileRow): boolean {
  return row.problem?.kind === "blank";
}

/** A count that is left as outdated keeps the units that it asks for, so that it is outdated the next time too. */
function countedOf({ numbers, counts, moved }: PlannedCounts, { problem }: ImportRow): Counted[] {
  const settled = new Map([...moved, ...(problem ? [] : counts)].map(({ target, after }) => [target, after]));
  return numbers.map(([target, count, before]) => [target, count, settled.get(target) ?? before]);
}

function planRows(group: SkuRows, sku: KnownSku | undefined, planned: PlannedCounts, rules: PlanRules): ImportRow[] {
  const { problems } = planned;
  const isActive = sku !== undefined && !sku.archived;
  for (const row of group.filter(isBlank)) {
    problems.set(row, { kind: rules.hasCounts || isActive ? "blank" : "no_such_sku" });
  }
  if (!sku && group[0].codeNote === "list") {
    for (const { row } of planned.counts.splice(0).flatMap(({ entries }) => entries))
      problems.set(row, { kind: "several_codes", text: row.sku });
  }

  const taken = group.filter((row) => !problems.has(row));
  const [first] = taken;
  let row = first && countRow(first, taken, planned.counts, sku, rules);
  const { problem } = row ?? {};
  if (row && problem && !row.levels) {
    const { takenOff } = row;
    return group.map((each) => ({ ...leftOutRow(each, sku, problems.get(each) ?? problem, rules), takenOff }));
  }

  const isIdle = (each: FileRow): boolean => IDLE.includes(problems.get(each)?.kind);
  const described = group.filter((each) => each.details && (!problems.has(each) || isIdle(each)));
  const [lead] = described;
  if (lead && !problem && (row || isActive)) {
    // An export's cost is out of date once units have come in, since a receipt moves it.
    if (rules.isOwnExport) for (const each of described) keepNewerCost(each, problems.get(each), sku);
    const { edit, leftOut, paid } = planDetails(described, sku, rules, planned.counts);
    if (row && paid) row.paid = paid;
    const isEdited = Object.values(edit).some((value) => value !== undefined);
    if (isEdited || leftOut.length > 0 || !rules.hasCounts) {
      row ??= plannedRow(lead, sku, "unchanged");
      for (const each of described) problems.delete(each);
      if (isEdited) Object.assign(row, { edit, replaces: sku && replacedBy(edit, sku) });
      if (leftOut.length > 0) row.leftOut = leftOut;
      if (row.outcome === "unchanged" && isEdited) row.outcome = "changed";
      else if (row.outcome === "unchanged" && leftOut[0]) {
        Object.assign(row, { outcome: "refused", problem: leftOut.shift() });
      }
    }
  }

  const others = group.filter((each) => !problems.has(each) && each.row !== row?.row);
  if (row && others.length > 0) row.otherRows = others.map((each) => each.row);
  const rest = group.flatMap((each) => {
    const why = problems.get(each);
    return why ? leftOutRow(each, sku, why, rules) : [];
  });
  return row ? [row, ...rest] : rest;
}

function keepNewerCost(row: FileRow, problem: RowProblem | undefined, sku: KnownSku | undefined): void {
  const hasRisen = problem?.kind === "left_differs" && problem.actual > problem.expected;
  if (hasRisen && typeof row.cost === "string" && sku?.unitCost && row.cost !== sku.unitCost)
    row.cost = { kind: "cost_stale", text: row.details?.cost ?? "" };
}

function countRow(
  first: FileRow,
  taken: FileRow[],
  counts: SiteCount[],
  sku: KnownSku | undefined,
  rules: PlanRules,
): ImportRow {
  const isAdding = rules.mode === "add";
  const selling = counts.filter(({ site }) => site.sells);
  const change = sumOf(selling, ({ before, after }) => after - before);
  const after = (sku?.actual ?? 0) + change;
  const hasMoved = counts.some((count) => count.after !== count.before);
  const row = plannedRow(first, sku, !sku || sku.archived ? "created" : hasMoved ? "changed" : "unchanged");
  if (row.outcome !== "unchanged" || (!isAdding && counts.some(({ isCounted }) => isCounted))) row.after = after;
  if (isAdding) row.by = change;
  if (sku?.archived) Object.assign(row, { productId: sku.productId, restored: true });

  const reduced = counts.flatMap(({ takenOff }) => takenOff ?? []);
  if (reduced.length > 0) {
    const [unavailable, committed] = [
      sumOf(reduced, (each) => each.unavailable),
      sumOf(reduced, (each) => each.committed),
    ];
    row.takenOff = { count: sumOf(selling, ({ count }) => count), unavailable, committed };
  }
  const addedUp = Math.max(...counts.map(({ entries }) => new Set(entries.map((entry) => entry.row)).size));
  if (addedUp > 1) row.addedUp = addedUp;
  const addedBefore = sumOf(counts, (count) => count.addedBefore);
  if (addedBefore > 0) row.addedBefore = addedBefore;
  const entries = counts.flatMap((count) => count.entries);
  const oversold = sumOf(entries, ({ count, currentCount }) => Math.max(0, -(count ?? currentCount ?? 0)));
  if (oversold > 0) row.oversold = oversold;
  if (counts.some(({ hasRepeats }) => hasRepeats)) row.hasRepeats = true;

  const [only] = counts;
  if (rules.placing.selling.length > 1 || counts.some(({ site }) => site.id !== MAIN)) {
    row.levels = levelsOf(counts, sku, rules);
  } else if (only && taken.length > 1) {
    const { count, expected = "", heldBack } = only;
    Object.assign(row, { heldBack, location: "", current: String(expected), quantity: String(count) });
  }

  const pending = sku ? sku.actual - sku.available : 0;
  if (after > MAX_QUANTITY) row.problem = { kind: "too_big", max: MAX_QUANTITY };
  else if (after < pending) row.problem = { kind: "below_pending", requested: after, pending };
  if (row.problem) row.outcome = "refused";
  return row;
}

function levelsOf(counts: SiteCount[], sku: KnownSku | undefined, { mode, placing }: PlanRules): Level[] {
  const levels = counts
    .filter(({ isCounted, before, after }) => isCounted || before !== after)
    .map(({ site, before, after }): Level => ({ location: site.id, before, after }));
  if (sku?.archived) {
    // The engine brings a SKU back with all that it sells at `main`, so the other locations are filled again.
    for (const [location, units] of unitsByLocation(sku)) {
      const isNamed = levels.some((level) => level.location === location);
      if (!isNamed && placing.selling.includes(location)) levels.push({ location, before: units, after: units });
    }
    for (const level of levels)
      if (level.location !== MAIN && placing.selling.includes(level.location)) level.before = 0;
  }
  return mode === "add" ? levels.map((level) => ({ ...level, by: level.after - level.before })) : levels;
}

export function leftOutRow(
  fileRow: FileRow,
  sku: KnownSku | undefined,
  problem: RowProblem,
  { placing }: PlanRules,
): ImportRow {
  const row = plannedRow(fileRow, sku, SKIPPED.includes(problem.kind) ? "skipped" : "refused", problem);
  const unnamed = placing.siteOf("");
  const isPlaced = placing.selling.length > 1 || ("id" in unnamed && unnamed.id !== MAIN);
  if (row.outcome !== "refused" || !isPlaced) return row;
  // So that the row, once mended, goes to the same locations.
  if (fileRow.parts)
    row.parts = fileRow.parts.map(({ location, current, quantity }) => ({ location, current, quantity }));
  else if ("id" in unnamed) row.location ||= unnamed.id;
  return row;
}

/** A SKU that the shop has keeps its names: an import is a stock-take. */
export function plannedRow(
  fileRow: FileRow,
  known: KnownSku | undefined,
  outcome: RowOutcome,
  problem?: RowProblem,
): ImportRow {
  const { row, key, location, current, quantity } = fileRow;
  const sku = known && skuKey(known.code) !== skuKey(fileRow.sku) ? known.code : fileRow.sku;
  const product = known?.productName ?? fileRow.product;
  const variant = known?.name ?? fileRow.variant;
  const before = known?.actual;
  const planned: ImportRow = { row, sku, product, variant, location, current, quantity, outcome, before, problem };
  if (key !== skuKey(sku)) planned.key = key;
  if (sku !== fileRow.sku && !fileRow.isRename) planned.codeSource = "by_alias";
  if (fileRow.heldBack) planned.heldBack = fileRow.heldBack;
  if (fileRow.details) planned.details = fileRow.details;
  if (fileRow.codeNote && fileRow.codeNote !== "list") planned.codeSource = fileRow.codeNote;
  return planned;
}
