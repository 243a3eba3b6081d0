import type { Database } from "../../db/driver/database";
import { isFinished, OUTCOMES } from "../../stock/imports";
import { COLUMN_ROLES } from "../../stock/imports/options";
import type { ImportReport } from "../../stock/imports/report";
import {
  describeChange,
  describeKept,
  describeRowProblem,
  describeWarning,
  nameChange,
  nameLine,
} from "../../stock/views/import-messages";
import { rowsWith } from "./list-import-rows";
import type { OpenPreview } from "./read-import";

export async function reportOf(
  db: Database,
  opened: OpenPreview,
  { hasId, ...repeat }: Pick<ImportReport, "replayed" | "continued"> & { hasId: boolean },
): Promise<ImportReport> {
  const { summary, states } = opened;
  const { previewId, layout, findings, tally } = summary;
  const headers = COLUMN_ROLES.map((role) => [role, layout.columns[role].map((at) => layout.headers[at] ?? "")]);
  const repeats = findings.mode === "add" ? "note" : "count";
  const { earlierFile, awaitedBy, droppedLines, changedCodes } = findings;
  const names: Record<string, string[]> = {
    awaited: awaitedBy.map(({ id }) => id),
    changed_codes: changedCodes?.named.map(nameChange) ?? [],
    dropped_lines: droppedLines.map(nameLine),
  };
  const warnings = [
    ...(findings.isMostlyNew ? (["mostly_new"] as const) : []),
    ...(findings.unitsLeftAtMain > 0 ? (["left_at_main"] as const) : []),
    ...(findings.skusWithCellsLeftOut > 0 ? (["cells_left_out"] as const) : []),
    ...(findings.bundles?.counted ? (["bundle_counts"] as const) : []),
    ...(findings.isPartsUnread ? (["parts_unread"] as const) : []),
    ...(findings.isRecalled ? (["recalled_columns"] as const) : []),
    ...(summary.sameFileAtMs === null ? [] : (["same_file"] as const)),
    ...(repeat.replayed && !hasId && states.length === 0 ? (["applied_before"] as const) : []),
    ...(earlierFile
      ? ([earlierFile.isNamesake ? "same_name" : (`${repeats}_${earlierFile.answer}` as const)] as const)
      : []),
    ...(awaitedBy.length > 0 ? (["awaited"] as const) : []),
    ...(droppedLines.length > 0 ? (["dropped_lines"] as const) : []),
    ...(findings.repricedRows > 0 ? (["repriced_rows"] as const) : []),
    ...(changedCodes?.isCreated ? (["changed_codes"] as const) : []),
    ...(findings.lookalikes > 0 ? (["lookalikes"] as const) : []),
    ...(findings.lowerRows > 0 ? (["lower_rows"] as const) : []),
    ...(findings.suggestedMode ? ([`suggests_${findings.suggestedMode}`] as const) : []),
    ...(findings.unsureSkus > 0 ? (["unstamped_export"] as const) : []),
    ...(findings.uncountedRows > 0 ? (["no_new_counts"] as const) : []),
    ...(states.length === 0 ? (["rows_forgotten"] as const) : []),
  ];
  const report: ImportReport = {
    previewId,
    applied: isFinished(summary),
    ...repeat,
    mode: findings.mode,
    sheet: layout.sheet,
    headerRow: findings.headerRow,
    columns: Object.fromEntries(headers),
    ignoredColumns: findings.ignoredColumns,
    ignoredSheets: findings.ignoredSheets,
    locations: findings.locations,
    warnings: warnings.map((kind) => ({ kind, message: describeWarning(kind, names[kind]) })),
    created: tally.created,
    changed: tally.changed,
    unchanged: tally.unchanged,
    skipped: [],
    refused: [],
    cellsLeftOut: [],
    changes: [],
    unchangedRows: [],
  };
  for await (const rows of rowsWith(db, opened, OUTCOMES)) {
    for (const planned of rows) {
      const { row, otherRows, sku, outcome, problem, leftOut = [], before = null, after = before ?? 0 } = planned;
      const levels = planned.levels?.map(({ by: _, ...level }) => level);
      for (const cell of leftOut)
        report.cellsLeftOut.push({ row, sku, kind: cell.kind, message: describeRowProblem(cell) });
      for (const kept of planned.notTaken ?? [])
        if (kept.kind !== "untouched")
          report.cellsLeftOut.push({ row, sku, kind: kept.kind, message: describeKept(kept) });
      const fileRows = [row, ...(otherRows ?? [])];
      if (problem) {
        const list = outcome === "skipped" ? report.skipped : report.refused;
        const message = describeRowProblem(problem);
        for (const each of fileRows) list.push({ row: each, sku, kind: problem.kind, message });
      } else if (outcome === "unchanged") for (const each of fileRows) report.unchangedRows.push(each);
      else
        report.changes.push({
          row,
          otherRows,
          sku,
          newCode: planned.newCode,
          parts: planned.recipe?.parts.map(({ sku, quantity }) => ({ sku, quantity })),
          before,
          after,
          levels,
          note: describeChange(planned) || undefined,
        });
    }
  }
  for (const list of [report.skipped, report.refused]) list.sort((left, right) => left.row - right.row);
  report.unchangedRows.sort((left, right) => left - right);
  return report;
}
