import type { Caller } from "../../engine/types";
import { type ImportSummary, isFinished } from "../../stock/imports";
import type { ImportReport } from "../../stock/imports/report";
import { invalidRequest, type Result, UNAVAILABLE } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { continueImport, startImport } from "./apply-import";
import { hashFile, type PreviewFile, previewImport, WHOLE_FILE_DEADLINE_MS } from "./preview-import";
import { openPreview } from "./read-import";
import { reportOf } from "./report-import";
import { onceWhole, takeUpload } from "./take-upload";

const SMALL_FILE_ROWS = 20_000;

/** `bytes` may be empty where `previewId` is given. */
export interface ImportFile extends PreviewFile {
  apply?: boolean;
  previewId?: string;
  onProgress?(summary: ImportSummary): void;
}

/** A whole import in one call, for the API and the command. */
export const importFile = defineWrite(
  { key: "write" },
  (context, caller, file: ImportFile): Promise<Result<{ report: ImportReport }>> => {
    // As one job, so that it cannot be refused half-way.
    return onceWhole(context, caller, file, (bytes) =>
      context.heavy.admit(caller, (paced) => runImport(context, paced, { ...file, bytes })),
    );
  },
);

async function runImport(
  context: Context,
  caller: Caller,
  { apply, previewId, onProgress, ...file }: ImportFile,
): Promise<Result<{ report: ImportReport }>> {
  let step = await (previewId ? reopen(context, caller, previewId, file) : previewImport(context, caller, file));
  if (step.ok && apply) step = await startImport(context, caller, { previewId: step.summary.previewId, id: file.id });
  if (!step.ok) return step;
  const before = step.summary;
  while (apply) {
    step = await continueImport(context, caller, step.summary);
    if (!step.ok) return step;
    if (isFinished(step.summary)) break;
    if (file.isGone?.()) return UNAVAILABLE;
    onProgress?.(step.summary);
  }

  const replayed = isFinished(before);
  const continued = apply === true && !replayed && before.startedAtMs !== null;
  async function report(): Promise<Result<{ report: ImportReport }>> {
    const opened = file.isGone?.() ? UNAVAILABLE : await openPreview(context, caller, before.previewId);
    return opened.ok
      ? {
          ok: true,
          report: await reportOf(context.dbOf(caller.shop), opened, {
            replayed,
            continued,
            hasId: Boolean(file.id ?? previewId),
          }),
        }
      : opened;
  }
  const rows = Object.values(before.tally).reduce((sum, count) => sum + count, 0);
  const room = rows > SMALL_FILE_ROWS ? "largeFileRows" : "smallFileRows";
  return context.heavy.run(caller, () => orUnavailable(context, report, WHOLE_FILE_DEADLINE_MS), { room });
}

function reopen(
  context: Context,
  caller: Caller,
  previewId: string,
  file: PreviewFile,
): Promise<Result<{ summary: ImportSummary }>> {
  return takeUpload(context, caller, file, async (bytes) => {
    const opened = await openPreview(context, caller, previewId);
    if (!opened.ok) return opened;
    if (bytes.length > 0 && opened.identity.fileHash !== hashFile(bytes)) {
      return invalidRequest([
        { path: ["previewId"], message: "That preview is of another file; preview this one first" },
      ]);
    }
    const { mode, placedBy } = opened.summary.findings;
    const placed = (["location", "locationMap", "createLocations"] as const).find(
      (option) => file[option] && file[option] !== placedBy[option],
    );
    if (placed) {
      return invalidRequest([
        { path: [placed], message: "That preview was made with another; preview the file again" },
      ]);
    }
    if (file.mode && file.mode !== mode) {
      return invalidRequest([{ path: ["mode"], message: `That preview's mode is ${mode}; preview the file again` }]);
    }
    return opened;
  });
}
