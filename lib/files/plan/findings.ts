import type { FileFindings, ImportRow, RowProblem } from "../../stock/imports";
import type { ReadOptions } from "../../stock/imports/options";
import { MAX_LOCATIONS } from "../../stock/limits";
import { MAIN } from "../../stock/records/location";
import type { StockFile } from "../read/read-stock-file";
import type { LocationMatch } from "./match-locations";

/** Findings are stored, so a new one needs a migration that gives it to earlier imports. */
export const NO_FINDINGS: FileFindings = {
  mode: "set",
  headerRow: null,
  ignoredColumns: [],
  ignoredSheets: [],
  isRecalled: false,
  picks: {},
  isMostlyNew: false,
  restored: 0,
  unitsTakenOff: 0,
  repeatedRows: 0,
  codelessRows: 0,
  ambiguousCount: null,
  sumRows: 0,
  unreadUnits: null,
  suggestedMode: null,
  uncountedRows: 0,
  earlierFile: null,
  movedSkus: 0,
  lowerRows: 0,
  repricedRows: 0,
  droppedLines: [],
  title: "",
  noteLines: [],
  awaitedBy: [],
  lookalikes: 0,
  waitingRows: 0,
  keptSkus: 0,
  unsureSkus: 0,
  answers: {},
  placedBy: {},
  locations: [],
  unplacedRows: 0,
  unitsLeftAtMain: 0,
  editedSkus: 0,
  skusWithCellsLeftOut: 0,
};

/** The dashboard asks about each. */
const ANSWERABLE: RowProblem["kind"][] = [
  "twice",
  "changed_code",
  "changed_codes",
  "sum_of_rows",
  "unread_units",
  "ambiguous",
  "cost_ambiguous",
  "no_location",
  "unknown_location",
];

export function findingsOf(
  file: StockFile,
  rows: ImportRow[],
  options: ReadOptions,
  placing: LocationMatch,
  shopHasStock: boolean,
): FileFindings {
  const { headerRow, ignoredColumns, ignoredSheets, isRecalled, picks, unreadUnits } = file;
  const mode = options.mode ?? "set";
  const findings: FileFindings = {
    ...NO_FINDINGS,
    mode,
    headerRow,
    ignoredColumns,
    ignoredSheets,
    isRecalled,
    picks,
    unreadUnits,
  };
  const { location, locationMap, createLocations, encoding, addRepeats, decimalMark, makeCodes, sumRows } = options;
  findings.answers = { encoding, addRepeats, decimalMark, makeCodes, sumRows, changedCodes: options.changedCodes };
  findings.placedBy = { location, locationMap, createLocations };
  findings.locations = placing.locations.filter(({ how }, at) => at < MAX_LOCATIONS || how === "created");
  const leavesMain = placing.isSplit && mode === "set" && placing.locations.every(({ id }) => id !== MAIN);
  let newLessKnown = 0;
  const bundles = { made: 0, changed: 0, counted: 0 };
  for (const {
    problem,
    before,
    restored,
    takenOff,
    outcome,
    product,
    edit,
    newCode,
    leftOut,
    notTaken,
    moved,
    looksLike,
    recipe,
  } of rows) {
    if (before !== undefined) newLessKnown -= 1;
    else if (outcome === "created" && !recipe) newLessKnown += 1;
    if (restored) findings.restored += 1;
    if (takenOff && !problem) findings.unitsTakenOff += takenOff.unavailable + takenOff.committed;
    if (problem?.kind === "twice") findings.repeatedRows += 1;
    if (problem?.kind === "no_sku" && product) findings.codelessRows += 1;
    if (problem && ANSWERABLE.includes(problem.kind)) findings.waitingRows += 1;
    if (looksLike) findings.lookalikes += 1;
    if (problem?.kind === "sum_of_rows") findings.sumRows += 1;
    if (problem?.kind === "no_location") findings.unplacedRows += 1;
    if (leavesMain && outcome === "changed") findings.unitsLeftAtMain += before ?? 0;
    if (problem?.kind === "left_differs" && !file.hasNewCounts) findings.uncountedRows += 1;
    if (problem?.kind === "added_more") findings.lowerRows += 1;
    if (moved) findings.movedSkus += 1;
    if (notTaken) findings[notTaken.some(({ kind }) => kind === "maybe_untouched") ? "unsureSkus" : "keptSkus"] += 1;
    if (edit || newCode || recipe) findings.editedSkus += 1;
    if (recipe) bundles[recipe.replaces && !restored ? "changed" : "made"] += 1;
    if ([problem, ...(leftOut ?? [])].some((each) => each?.kind === "bundle_count")) bundles.counted += 1;
    if (leftOut?.some(({ kind }) => kind === "repriced")) findings.repricedRows += 1;
    if (
      (!problem && leftOut?.some(({ kind }) => kind !== "repriced" && kind !== "bundle_count")) ||
      notTaken?.some(({ kind }) => kind === "overtaken")
    )
      findings.skusWithCellsLeftOut += 1;
    if (problem?.kind === "ambiguous" || problem?.kind === "cost_ambiguous") findings.ambiguousCount ??= problem.text;
  }
  if (Object.values(bundles).some(Boolean)) findings.bundles = bundles;
  findings.waitingRows += findings.codelessRows;
  findings.isMostlyNew = shopHasStock && newLessKnown > 0;
  return findings;
}
