import type { Caller } from "../../engine/types";
import { COLUMN_ROLES, type ImportReport, type ImportSummary, type PreviewImport } from "../../stock/imports";
import { invalidRequest, type Result } from "../../stock/results";
import { describeRowProblem } from "../../stock/views/import-messages";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { continueImport } from "./apply-import";
import { rowsWith } from "./list-import-rows";
import { fileHash, previewImport, WHOLE_FILE_DEADLINE_MS } from "./preview-import";
import { type OpenPreview, openPreview } from "./read-import";

export interface ImportFile extends PreviewImport {
  /** May be empty where `previewId` is given. */
  bytes: Buffer;
  apply?: boolean;
  previewId?: string;
  onProgress?(summary: ImportSummary): void;
}

/** A whole import in one call, for the API and the command. */
export async function importFile(
  context: Context,
  caller: Caller,
  { apply, previewId, onProgress, ...file }: ImportFile,
): Promise<Result<{ report: ImportReport }>> {
  let step = await (previewId ? reopen(context, caller, previewId, file.bytes) : previewImport(context, caller, file));
  while (apply && step.ok && step.summary.chunksApplied < step.summary.chunks) {
    step = await continueImport(context, caller, step.summary);
    if (step.ok) onProgress?.(step.summary);
  }
  if (!step.ok) return step;
  const opened = await openPreview(context, caller, step.summary.previewId);
  if (!opened.ok) return opened;
  return orUnavailable(
    context,
    async () => ({ ok: true, report: await reportOf(context, opened) }),
    WHOLE_FILE_DEADLINE_MS,
  );
}

async function reopen(
  context: Context,
  caller: Caller,
  previewId: string,
  bytes: Buffer,
): Promise<Result<{ summary: ImportSummary }>> {
  const opened = await openPreview(context, caller, previewId);
  if (!opened.ok || bytes.length === 0 || opened.preview.fileHash === fileHash(bytes)) return opened;
  return invalidRequest([{ path: ["previewId"], message: "That preview is of another file; preview this one first" }]);
}

async function reportOf(context: Context, opened: OpenPreview): Promise<ImportReport> {
  const { previewId, layout, tally, chunks, chunksApplied } = opened.summary;
  const headers = COLUMN_ROLES.map((role) => [role, layout.columns[role].map((at) => layout.headers[at] ?? "")]);
  const report: ImportReport = {
    previewId,
    applied: chunksApplied === chunks,
    sheet: layout.sheet,
    columns: Object.fromEntries(headers),
    created: tally.created,
    changed: tally.changed,
    unchanged: tally.unchanged,
    skipped: [],
    refused: [],
    changes: [],
  };
  for await (const rows of rowsWith(context, opened, ["created", "changed", "skipped", "refused"])) {
    for (const { row, otherRows = [], sku, outcome, problem, before = null, after = 0, restored } of rows) {
      if (problem) {
        const list = outcome === "skipped" ? report.skipped : report.refused;
        for (const each of [row, ...otherRows])
          list.push({ row: each, sku, kind: problem.kind, message: describeRowProblem(problem) });
      } else {
        const added = otherRows.length > 0 ? `Added up from ${otherRows.length + 1} locations.` : "";
        const note = `${added} ${restored ? "Restored from the archive." : ""}`.trim() || undefined;
        report.changes.push({ row, sku, before, after, note });
      }
    }
  }
  for (const list of [report.skipped, report.refused]) list.sort((left, right) => left.row - right.row);
  return report;
}
