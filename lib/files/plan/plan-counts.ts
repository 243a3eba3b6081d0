// What the rows of one SKU ask of each of its locations.
import { type Additions, targetOf } from "../../db/queries/imports/additions";
import type { Counted, HeldBack, ImportRow, RowProblem } from "../../stock/imports";
import type { ReadOptions } from "../../stock/imports/options";
import { MAX_QUANTITY } from "../../stock/limits";
import { MAIN, unitsByLocation } from "../../stock/records/location";
import { sumOf } from "../../util/sum-of";
import type { FileRow } from "../read/file-row";
import type { LocationMatch, Site } from "./match-locations";
import type { KnownSku } from "./shop-catalogue";

export interface CountRules extends Pick<ReadOptions, "mode" | "addRepeats"> {
  placing: LocationMatch;
  /** What earlier imports of this delivery note added, which is not added again. */
  added?: Additions;
  /** The counts that repeat an earlier import's, each with the units that agreed with it then. */
  repeated?: { units: Map<string, number>; answer: ImportRow["moved"] };
}

/** These leave a location as it is, and say nothing against the rest of the row. */
export const MILD: RowProblem["kind"][] = [
  "left_differs",
  "location_left_out",
  "added_before",
  "added_more",
  "moved_since",
];

/** A row or, where each location has a column, one of its cells. */
interface CountCell extends Pick<FileRow, "count" | "currentCount"> {
  row: FileRow;
  source: string;
}

interface CountTotals {
  count: number;
  /** The file gives a new count, and not only a current one. */
  isCounted: boolean;
  /** The current count. */
  expected: number | undefined;
  heldBack: HeldBack | undefined;
}

/** What is asked of one location. */
export interface SiteCount extends CountTotals {
  site: Site;
  target: string;
  entries: CountCell[];
  hasRepeats: boolean;
  takenOff: ImportRow["takenOff"];
  addedBefore: number;
  /** The count, less what is taken off and what was added before. */
  units: number;
  before: number;
  after: number;
}

export interface PlannedCounts {
  counts: SiteCount[];
  /** The rows that have no part in `counts`. */
  problems: Map<FileRow, RowProblem>;
  /** Every location that the file has a number for, with its units before the import. */
  numbers: Counted[];
  /** Those that repeat an earlier import's count, though their units have moved since. */
  moved: SiteCount[];
}

/** One location's problem does not hold up another's rows, unless they are the same rows. */
export function planCounts(rows: FileRow[], sku: KnownSku | undefined, rules: CountRules): PlannedCounts {
  const problems = new Map<FileRow, RowProblem>();
  const refuse = (entries: CountCell[], problemOf: (row: FileRow) => RowProblem): void => {
    for (const { row } of entries) if (isMild(problems.get(row))) problems.set(row, problemOf(row));
  };
  const key = rows[0]?.key ?? "";
  const isAdding = rules.mode === "add";
  const held = sku && unitsByLocation(sku);
  const pending = sku && !isAdding ? sku.actual - sku.available : 0;
  let pendingLeft = pending;
  let counts: SiteCount[] = [];
  const numbers: Counted[] = [];

  for (const { site, entries } of bySite(rows, rules.placing, problems)) {
    const twins = findTwins(entries);
    const totals = totalsOf(entries);
    const target = targetOf(key, site.id);
    const before = held?.get(site.id) ?? 0;
    if (totals.isCounted && !isAdding) numbers.push([target, totals.count, before]);
    // Of a row with a column for each location, the others make up for it.
    const isShort = (row: FileRow): boolean =>
      totals.count < 0 && !row.parts && (row.count ?? row.currentCount ?? 0) < 0;
    const faultOf = (row: FileRow): RowProblem | undefined =>
      row.problem ?? (isShort(row) ? { kind: "negative", text: row.quantity || row.current } : undefined);
    const faulty = entries.find(({ row }) => faultOf(row))?.row;
    if (twins && !rules.addRepeats) {
      refuse(entries, (row) => ({ kind: "twice", otherRow: twins[row === twins[0] ? 1 : 0].row }));
    } else if (faulty) refuse(entries, (row) => faultOf(row) ?? { kind: "other_row_refused", otherRow: faulty.row });
    else {
      const takenOff = site.sells ? takeOff(totals.count, totals.heldBack, pendingLeft) : undefined;
      if (site.sells) pendingLeft = Math.max(0, pendingLeft - (totals.heldBack?.committed ?? 0));
      const sellable = Math.max(0, totals.count - (takenOff ? takenOff.unavailable + takenOff.committed : 0));
      const addedBefore = rules.added?.get(target) ?? 0;
      const units = Math.max(0, sellable - addedBefore);
      if (addedBefore > 0 && units === 0) {
        refuse(entries, () => ({ kind: sellable < addedBefore ? "added_more" : "added_before", units: addedBefore }));
        continue;
      }
      const after = isAdding ? before + units : units;
      counts.push({
        ...totals,
        site,
        target,
        entries,
        hasRepeats: Boolean(twins),
        takenOff,
        addedBefore,
        units,
        before,
        after,
      });
    }
  }

  // Where `main` is being split into the file's locations, their current counts together stand for it.
  const split = rules.placing.isSplit && counts.some(({ site }) => site.id === MAIN) ? wholeOf(counts) : undefined;
  // Other systems go on listing what is discontinued, at 0.
  const isWanted = counts.some(({ isCounted, units }) => isCounted && units > 0);
  const moved = counts.filter((count) => {
    const [change, target] = split && count.site.sells ? [split, targetOf(key, MAIN)] : [count, count.target];
    return sku && isOutdated(change, rules.repeated?.units.get(target));
  });
  function problemOf(count: SiteCount): RowProblem | undefined {
    if (count.after > MAX_QUANTITY) return { kind: "too_big", max: MAX_QUANTITY };
    if (!sku) return undefined;
    if (rules.repeated?.answer === "skip" && moved.includes(count)) return { kind: "moved_since" };
    if (sku.archived) return isWanted ? undefined : { kind: "archived" };
    if (split && count.site.sells) return staleProblem(split, pending);
    return count.site.isNew ? undefined : staleProblem(count, pending);
  }
  counts = counts.filter((count) => {
    const problem = problemOf(count);
    if (problem) refuse(count.entries, () => problem);
    return !problem;
  });

  const blocked = rows.find((row) => row.parts && !isMild(problems.get(row)));
  if (blocked) {
    for (const { entries } of counts) refuse(entries, () => ({ kind: "other_row_refused", otherRow: blocked.row }));
    return { counts: [], problems, numbers, moved };
  }
  for (const { entries } of counts) for (const { row } of entries) problems.delete(row);
  return { counts, problems, numbers, moved };
}

function isMild(problem: RowProblem | undefined): boolean {
  return !problem || MILD.includes(problem.kind);
}

/** Adds the rows that have no site to `problems`. */
function bySite(
  rows: FileRow[],
  placing: LocationMatch,
  problems: Map<FileRow, RowProblem>,
): Iterable<{ site: Site; entries: CountCell[] }> {
  const sites = new Map<string, { site: Site; entries: CountCell[] }>();
  for (const row of rows) {
    const filled = row.parts?.filter(({ quantity, current }) => quantity || current) ?? [row];
    for (const { location, count, currentCount } of filled) {
      if (row.parts && !row.problem && count === null && currentCount === null) continue;
      const site = placing.siteOf(location);
      if ("kind" in site) {
        if (isMild(problems.get(row))) problems.set(row, isMild(site) ? site : (row.problem ?? site));
        continue;
      }
      const group = sites.get(site.id) ?? { site, entries: [] };
      sites.set(site.id, group);
      group.entries.push({ row, source: site.source, count, currentCount });
    }
    if (filled.length === 0) problems.set(row, row.problem ?? { kind: "blank" });
  }
  return sites.values();
}

function findTwins(entries: CountCell[]): [FileRow, FileRow] | undefined {
  if (entries.length === 1) return undefined;
  const bySource = new Map<string, FileRow>();
  for (const { row, source } of entries) {
    const twin = bySource.get(source);
    if (twin && twin !== row) return [twin, row];
    bySource.set(source, row);
  }
  return undefined;
}

function totalsOf(entries: CountCell[]): CountTotals {
  const heldBack = entries.flatMap(({ row }) => row.heldBack ?? []);
  const hasCurrent = entries.some(({ currentCount }) => currentCount !== null);
  return {
    // A location without a new count keeps its current one.
    count: sumOf(entries, ({ count, currentCount }) => count ?? currentCount),
    isCounted: entries.some(({ count }) => count !== null),
    expected: hasCurrent ? sumOf(entries, ({ currentCount }) => currentCount) : undefined,
    heldBack:
      heldBack.length > 0
        ? {
            unavailable: sumOf(heldBack, (each) => each.unavailable),
            committed: sumOf(heldBack, (each) => each.committed),
          }
        : undefined,
  };
}

type Change = CountTotals & Pick<SiteCount, "before" | "after">;

function wholeOf(counts: SiteCount[]): Change {
  const selling = counts.filter(({ site }) => site.sells);
  const totals = totalsOf(selling.flatMap(({ entries }) => entries));
  return { ...totals, before: sumOf(selling, ({ before }) => before), after: sumOf(selling, ({ after }) => after) };
}

/** Committed units that are pending here too are off sale already, so they stay in the actual. */
function takeOff(count: number, heldBack: HeldBack | undefined, pending: number): ImportRow["takenOff"] {
  if (!heldBack || count <= 0) return undefined;
  const unavailable = Math.min(heldBack.unavailable, count);
  const committed = Math.max(0, Math.min(heldBack.committed, count - unavailable) - pending);
  return unavailable + committed > 0 ? { count, unavailable, committed } : undefined;
}

/** A count that has a current one beside it says for itself which units it was made against. */
function isOutdated({ isCounted, expected, before, after }: Change, unitsThen = before): boolean {
  return isCounted && expected === undefined && before !== unitsThen && after !== before;
}

function staleProblem(change: Change, pending: number): RowProblem | undefined {
  const { isCounted, expected, heldBack, before: actual, after } = change;
  // First, so that a file that was partly applied can be sent again.
  if (after === actual || expected === undefined) return undefined;
  if (!isCounted) return { kind: "left_differs", expected: after, actual };
  // An earlier import of the current count would have left this much.
  const { unavailable = 0, committed = 0 } = takeOff(Math.max(0, expected), heldBack, pending) ?? {};
  const isCurrent = actual === expected || actual === expected - unavailable - committed;
  return isCurrent ? undefined : { kind: "current_differs", expected, actual };
}
