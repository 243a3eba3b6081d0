import { type ChunkState, findPreview, type Preview } from "../../db/import-previews";
import type { Caller } from "../../engine/types";
import { type ImportSummary, OUTCOMES, tallyOf } from "../../stock/imports";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

export interface OpenPreview {
  preview: Preview;
  states: ChunkState[];
  summary: ImportSummary;
}

/** Another shop's preview is not found, like one that has expired. */
export function openPreview(context: Context, caller: Caller, previewId: string): Promise<Result<OpenPreview>> {
  return orUnavailable<OpenPreview>(context, async () => {
    const found = await findPreview(context.db, { shopId: caller.shop.id, id: previewId });
    if (!found) return { ok: false, code: "not_found", what: "preview", id: previewId };
    const tally = tallyOf([]);
    for (const state of found.states) for (const outcome of OUTCOMES) tally[outcome] += state.tally[outcome];
    const { name, layout, chunks } = found.preview;
    const chunksApplied = found.states.filter((state) => state.applied).length;
    return { ok: true, ...found, summary: { previewId, name, layout, tally, chunks, chunksApplied } };
  });
}

export async function readImport(
  context: Context,
  caller: Caller,
  { previewId }: { previewId: string },
): Promise<Result<{ summary: ImportSummary }>> {
  const opened = await openPreview(context, caller, previewId);
  return opened.ok ? { ok: true, summary: opened.summary } : opened;
}
