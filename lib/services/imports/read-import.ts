import { findImportOfPreview, findImportsOfFile, type ImportIdentity } from "../../db/queries/imports/imports";
import { type ChunkState, findPreview, type PreviewRef } from "../../db/queries/imports/previews";
import type { Caller } from "../../engine/types";
import { type ImportSummary, OfPreview, OUTCOMES, tallyOf } from "../../stock/imports";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineRead } from "../use-case";

export interface OpenPreview {
  preview: PreviewRef;
  identity: ImportIdentity;
  /** Empty for a finished import whose rows are no longer kept. */
  states: ChunkState[];
  plannedAtMs: number;
  summary: ImportSummary;
}

/** Another shop's preview is not found, like one that has expired. */
export function openPreview(context: Context, caller: Caller, previewId: string): Promise<Result<OpenPreview>> {
  const db = context.dbOf(caller.shop);
  const shopId = caller.shop.id;
  const preview = { shopId, id: previewId };
  return orUnavailable<OpenPreview>(context, async () => {
    const found = await findPreview(db, preview);
    const record = await findImportOfPreview(db, shopId, previewId);
    if (!found) {
      if (!record?.summary) return { ok: false, code: "not_found", what: "preview", id: previewId };
      const { fileHash, fingerprint, summary } = record;
      return {
        ok: true,
        preview,
        identity: { shopId, id: null, fileHash, fingerprint },
        states: [],
        plannedAtMs: record.startedAtMs,
        summary,
      };
    }
    const { states } = found;
    const { name, layout, findings, chunks, fileHash, fingerprint, importId, createdAtMs } = found.preview;
    const tally = tallyOf([]);
    for (const state of states) for (const outcome of OUTCOMES) tally[outcome] += state.tally[outcome];
    const chunksApplied = states.filter((state) => state.applied).length;
    const startedAtMs = record?.startedAtMs ?? (chunksApplied > 0 ? createdAtMs : null);
    const ofFile = startedAtMs === null ? await findImportsOfFile(db, shopId, fileHash) : [];
    const sameFile = ofFile.find(({ summary }) => summary?.findings.mode === findings.mode) ?? ofFile[0];
    return {
      ok: true,
      preview,
      identity: { shopId, id: importId, fileHash, fingerprint },
      states,
      plannedAtMs: createdAtMs,
      summary: {
        previewId,
        name,
        layout,
        findings,
        tally,
        startedAtMs,
        sameFileAtMs: sameFile?.startedAtMs ?? null,
        sameFileMode: sameFile?.summary?.findings.mode,
        chunks,
        chunksApplied,
      },
    };
  });
}

export const readImport = defineRead(
  { input: OfPreview, role: "staff" },
  async (context, caller, { previewId }): Promise<Result<{ summary: ImportSummary }>> => {
    const opened = await openPreview(context, caller, previewId);
    return opened.ok ? { ok: true, summary: opened.summary } : opened;
  },
);
