import type { Database } from "../../db/driver/database";
import { deleteAdditions, insertAdditions } from "../../db/queries/imports/additions";
import {
  claimImport,
  findImportsOfFile,
  findImportsOfNote,
  finishImport,
  type ImportRecord,
  releaseImport,
  savePicks,
} from "../../db/queries/imports/imports";
import { readChunk, renewPreview, updateChunk } from "../../db/queries/imports/previews";
import type { Caller } from "../../engine/types";
import { applyChunk } from "../../files/apply/apply-chunk";
import { applyDetails } from "../../files/apply/apply-details";
import { applyParts } from "../../files/apply/apply-parts";
import { applyRenames } from "../../files/apply/apply-renames";
import { additionsOfPlan } from "../../files/plan/additions";
import { findCreated, findKeys, findKnownSkus, type KnownSku } from "../../files/plan/shop-catalogue";
import type { SkuEdit } from "../../stock/commands/catalogue";
import { type ImportSummary, isFinished, OfPreview } from "../../stock/imports";
import { importNote, importStepId } from "../../stock/imports/note";
import type { Result } from "../../stock/results";
import { editSkus } from "../catalogue/edit-skus";
import type { Context } from "../context";
import { heavy } from "../heavy/heavy-work";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { importsOfPart } from "./earlier-imports";
import { type OpenPreview, openPreview, readImport } from "./read-import";

/** Short, because a browser's other actions wait behind this one. */
const STEP_MS = 600;
const CHUNK_DEADLINE_MS = 30_000;

/**
 * Records that the preview is being applied, before any stock changes. Gives the import as it stood until now, which
 * is another preview if that one was applied first as the same import.
 */
export async function startImport(
  context: Context,
  caller: Caller,
  { previewId, id }: { previewId: string; id?: string },
): Promise<Result<OpenPreview>> {
  const opened = await openPreview(context, caller, previewId);
  if (!opened.ok || (opened.summary.startedAtMs !== null && !id)) return opened;
  const db = context.dbOf(caller.shop);
  const { preview, identity, summary } = opened;
  return orUnavailable<OpenPreview>(context, async () => {
    const { earlierFile, mode } = summary.findings;
    const noteId = mode === "add" && earlierFile?.answer === "skip" ? earlierFile.id : null;
    const record = await claimImport(db, { ...identity, id: id ?? identity.id }, { previewId, noteId });
    if (record.fingerprint !== identity.fingerprint) return { ok: false, code: "id_reused" };
    if (record.previewId !== previewId) return openPreview(context, caller, record.previewId);
    if (summary.startedAtMs !== null) return opened;
    // Asked after the claim, so that of two that start together at least one sees the other.
    if (await isOvertaken(db, opened, record, id ?? identity.id)) {
      await releaseImport(db, record);
      return { ok: false, code: "not_found", what: "preview", id: previewId };
    }
    await renewPreview(db, preview);
    const { picks, headerRow } = summary.findings;
    if (headerRow !== null && Object.keys(picks).length > 0) {
      await savePicks(db, preview.shopId, summary.layout.headers, picks);
    }
    return opened;
  });
}

/** Whether another import has added some of these units since the preview, which would add them again. */
async function isOvertaken(
  db: Database,
  { summary: { layout, findings }, plannedAtMs }: OpenPreview,
  { shopId, previewId, noteId, fileHash }: ImportRecord,
  id: string | null | undefined,
): Promise<boolean> {
  const isRival = (other: ImportRecord): boolean => other.previewId !== previewId && other.startedAtMs >= plannedAtMs;
  if (noteId) return (await findImportsOfNote(db, shopId, noteId)).some(isRival);
  if (id || findings.mode !== "add") return false;
  const rivals = (await findImportsOfFile(db, shopId, fileHash)).filter(isRival);
  const part = { sheet: layout.sheet, location: findings.placedBy.location };
  return (await importsOfPart(db, rivals, part)).length > 0;
}

/** Applies the import's next chunks, at least one. Call it with the summary that it gives until none is left. */
export const continueImport = defineWrite({ input: OfPreview, role: "staff" }, heavy(applyNextChunks));

async function applyNextChunks(
  context: Context,
  caller: Caller,
  { previewId }: { previewId: string },
): Promise<Result<{ summary: ImportSummary }>> {
  const db = context.dbOf(caller.shop);
  const opened = await startImport(context, caller, { previewId });
  if (!opened.ok) return opened;
  const endMs = Date.now() + STEP_MS;
  for (const { position } of opened.states.filter((state) => !state.applied)) {
    const apply = (): Promise<Result> => applyStoredChunk(context, caller, opened, position);
    const applied = await orUnavailable(context, apply, CHUNK_DEADLINE_MS);
    if (!applied.ok) return applied;
    if (Date.now() >= endMs) break;
    await caller.pause?.();
  }
  const read = await readImport(context, caller, opened.summary);
  if (!read.ok || !isFinished(read.summary)) return read;
  return orUnavailable(context, async () => {
    if (opened.states.some((state) => !state.applied)) await renewPreview(db, opened.preview);
    await finishImport(db, caller.shop.id, read.summary);
    return read;
  });
}

async function applyStoredChunk(
  context: Context,
  caller: Caller,
  { preview, summary }: OpenPreview,
  position: number,
): Promise<Result> {
  const { engine } = context;
  const db = context.dbOf(caller.shop);
  for (const { id, name, how } of position === 0 ? summary.findings.locations : []) {
    const made = id !== null && how === "created" && (await engine.createLocation(caller, { id, name, sells: true }));
    // After any other refusal, either the location is there or its rows are refused.
    if (made && !made.ok && made.code === "unavailable") return made;
  }
  const rows = await readChunk(db, preview, position);
  const note = importNote(summary.name);
  const save = (): Promise<void> => updateChunk(db, preview, position, { rows });
  const keysNow = (codes: string[]): ReturnType<typeof findKeys> => findKeys(db, preview.shopId, codes);
  // Recorded first, since an answer may be lost after the units are in.
  await insertAdditions(db, preview, additionsOfPlan(rows.filter(({ problem }) => !problem)));
  const counted = await applyChunk(engine, caller, {
    id: importStepId(preview.id, position),
    note,
    mode: summary.findings.mode,
    rows,
    save,
    findKeys: keysNow,
    findCreated: (keys) => findCreated(db, preview.shopId, keys, note),
  });
  if (!counted.ok) return counted;
  await deleteAdditions(db, preview, [...additionsOfPlan(rows.filter(({ problem }) => problem)).keys()]);
  const find = (keys: string[]): Promise<Map<string, KnownSku>> =>
    findKnownSkus(db, preview.shopId, keys, summary.layout.columns.bin.length > 0);
  const defined = await applyParts(rows, {
    find,
    findKeys: keysNow,
    define: (sku) => engine.defineSku(caller, sku),
    restore: (code) => engine.restoreSkus(caller, [code]),
    save,
  });
  if (!defined.ok) return defined;
  const edit = (skus: SkuEdit[]): Promise<Result> => editSkus(context, caller, { skus }, { previewId: preview.id });
  const edited = await applyDetails(rows, { find, edit, save });
  if (!edited.ok) return edited;
  const result = await applyRenames(rows, { find, rename: (command) => engine.nameSku(caller, command), save });
  if (result.ok) await updateChunk(db, preview, position, { applied: true });
  return result;
}
