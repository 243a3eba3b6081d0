import type { Findings, ImportRow, ReadOptions } from "../stock/imports";
import type { StockFile } from "./read-stock-file";

/** For a preview that was stored without any. */
export const NO_FINDINGS: Findings = {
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
};

export function findingsOf(file: StockFile, rows: ImportRow[], options: ReadOptions, shopHasStock: boolean): Findings {
  const { headerRow, ignoredColumns, ignoredSheets, isRecalled, picks } = file;
  const mode = options.mode ?? "set";
  const findings: Findings = { ...NO_FINDINGS, mode, headerRow, ignoredColumns, ignoredSheets, isRecalled, picks };
  let newLessKnown = 0;
  for (const { problem, before, restored, takenOff, outcome, product } of rows) {
    if (before !== undefined) newLessKnown -= 1;
    else if (outcome === "created") newLessKnown += 1;
    if (restored) findings.restored += 1;
    if (takenOff && !problem) findings.unitsTakenOff += takenOff.unavailable + takenOff.committed;
    if (problem?.kind === "twice") findings.repeatedRows += 1;
    if (problem?.kind === "no_sku" && product) findings.codelessRows += 1;
    if (problem?.kind === "ambiguous") findings.ambiguousCount ??= problem.text;
  }
  findings.isMostlyNew = shopHasStock && newLessKnown > 0;
  return findings;
}
