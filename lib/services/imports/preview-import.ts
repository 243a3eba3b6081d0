import { hash } from "node:crypto";
import { findImport, findImportsOfFile, findPicks } from "../../db/queries/imports/imports";
import { insertPreview } from "../../db/queries/imports/previews";
import { findLocations } from "../../db/queries/locations";
import type { Caller } from "../../engine/types";
import { UnreadableFile } from "../../files/formats/sheet";
import { linesOfNote } from "../../files/plan/additions";
import { findingsOf } from "../../files/plan/findings";
import { dropOtherPartsColumn, setBundleCountsAside } from "../../files/plan/match-bundles";
import { matchCodes } from "../../files/plan/match-codes";
import { placeFile } from "../../files/plan/match-locations";
import { matchRenames } from "../../files/plan/match-renames";
import { planImport } from "../../files/plan/plan-import";
import { hasStock, shopCatalogue } from "../../files/plan/shop-catalogue";
import type { RecallPicks } from "../../files/read/find-table";
import { readStockFile } from "../../files/read/read-stock-file";
import { suggestMode } from "../../files/read/suggest-mode";
import type { ImportSummary } from "../../stock/imports";
import { PreviewImport, type ReadOptions } from "../../stock/imports/options";
import type { Result } from "../../stock/results";
import { fileRefusal } from "../../stock/views/import-messages";
import { fingerprintOf, randomId } from "../../util/ids";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineUpload } from "../use-case";
import { findAwaiting } from "./awaiting-deliveries";
import { findPrecedent } from "./earlier-imports";
import { readImport } from "./read-import";
import { takeUpload, type Upload } from "./take-upload";

/** Only ends a wait for a MySQL that hangs: the largest file needs far less. */
export const WHOLE_FILE_DEADLINE_MS = 120_000;

export interface PreviewFile extends PreviewImport, Upload {
  /** A person sees the preview, so what the shop chose before may be taken to hold: its picks, and how it read this file. */
  isWatched?: boolean;
}

export const previewOnScreen = defineUpload(
  { input: PreviewImport, role: "staff" },
  (context, caller, file): Promise<Result<{ summary: ImportSummary }>> =>
    previewImport(context, caller, { ...file, isWatched: true }),
);

export function hashFile(bytes: Buffer): string {
  return hash("sha256", bytes);
}

/** An option at its default counts as left out. The file's name is no part of it: browsers rename downloads. */
function importFingerprint(fileHash: string, options: ReadOptions): string {
  const given = Object.entries(options).filter(([name, value]) => value && !(name === "mode" && value === "set"));
  return fingerprintOf([fileHash, given.sort(([left], [right]) => (left < right ? -1 : 1))]);
}

/**
 * Works out what the file would do, and keeps that under a fresh id. No stock changes. An import that has been applied
 * before, wholly or in part, is given as it stands.
 */
export function previewImport(
  context: Context,
  caller: Caller,
  { bytes, declaredBytes, isGone, name, id, isWatched = false, ...options }: PreviewFile,
): Promise<Result<{ summary: ImportSummary }>> {
  const db = context.dbOf(caller.shop);
  const shopId = caller.shop.id;
  const recall: RecallPicks = async (headers, isRecognised) =>
    isWatched || !isRecognised ? findPicks(db, shopId, headers) : undefined;

  async function preview(whole: Buffer, checkWanted: () => Promise<void>): Promise<Result<{ summary: ImportSummary }>> {
    // From before the first look at earlier imports: any that begins later has overtaken this preview.
    const plannedAtMs = Date.now();
    const fileHash = hashFile(whole);
    const fingerprint = importFingerprint(fileHash, options);
    const sameFile = await findImportsOfFile(db, shopId, fileHash);
    const isJustChosen = isWatched && id === undefined && !Object.values(options).some(Boolean);
    if (isJustChosen && sameFile[0]) return readImport(context, caller, sameFile[0]);
    const earlier = await findImport(db, { shopId, id, fileHash, fingerprint });
    if (earlier?.fingerprint === fingerprint) return readImport(context, caller, earlier);
    if (earlier) return { ok: false, code: "id_reused" };

    const file = await readStockFile(whole, options, { recall, checkWanted });
    const { layout, isOwnExport, isUnstampedExport, hasCounts } = file;
    const placing = placeFile(file.locations, await findLocations(db, shopId), options);
    if (!placing.ok) return placing;
    const hasBins = layout.columns.bin.length > 0;
    if (file.locations.length === 0 && (hasCounts || hasBins) && "kind" in placing.siteOf("")) {
      return fileRefusal({ kind: "location_required", found: placing.selling.join(", "), layout });
    }
    const catalogue = shopCatalogue(db, shopId, hasBins);
    await matchCodes(file.rows, catalogue, checkWanted);
    const changedCodes = await matchRenames(file, { ...options, isWatched }, catalogue, checkWanted);
    const isPartsUnread = await dropOtherPartsColumn(file, catalogue, checkWanted);
    await setBundleCountsAside(file.rows, catalogue);
    const sending = { id, name, isWatched, fileHash, fingerprint, sameFile };
    const {
      replay,
      earlierFile = null,
      isLikeNote,
      droppedLines = [],
      ...precedent
    } = await findPrecedent(db, shopId, { file, placing, options }, sending);
    if (replay) return readImport(context, caller, replay);
    const rules = { ...options, ...precedent.rules, isOwnExport, isUnstampedExport, hasCounts, placing };
    const isAdding = options.mode === "add";
    const noteLines = isAdding ? linesOfNote(file.rows, placing) : [];
    const planned = await planImport(file.rows.splice(0), rules, catalogue, checkWanted);
    const findings = findingsOf(file, planned, options, placing, await hasStock(db, shopId));
    findings.changedCodes = changedCodes;
    if (isPartsUnread) findings.isPartsUnread = true;
    if (isAdding) Object.assign(findings, { title: file.title, noteLines, droppedLines });
    if (isAdding && !options.otherGoods) findings.awaitedBy = await findAwaiting(db, shopId, planned);
    if (isAdding || findings.movedSkus > 0) findings.earlierFile = earlierFile;
    findings.suggestedMode = isLikeNote ? "add" : suggestMode(file, name, options);
    await checkWanted();
    const facts = { shopId, id: randomId(), name, layout, findings, fileHash, fingerprint };
    await insertPreview(
      context.dbOf,
      caller.shop,
      { ...facts, importId: id ?? null, createdAtMs: plannedAtMs },
      planned,
    );
    return readImport(context, caller, { previewId: facts.id });
  }

  return takeUpload(context, caller, { bytes, declaredBytes, isGone }, async (whole, checkWanted) => {
    try {
      return await orUnavailable(context, () => preview(whole, checkWanted), WHOLE_FILE_DEADLINE_MS);
    } catch (error) {
      if (error instanceof UnreadableFile) return fileRefusal(error.problem);
      throw error;
    }
  });
}
