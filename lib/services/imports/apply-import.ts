import { type Preview, readChunk, updateChunk } from "../../db/import-previews";
import type { Caller } from "../../engine/types";
import { applyChunk } from "../../files/apply-chunk";
import { importNote } from "../../stock/import-note";
import type { ImportSummary } from "../../stock/imports";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { openPreview, readImport } from "./read-import";

/** Short, because a browser's other actions wait behind this one. */
const STEP_MS = 600;
const CHUNK_DEADLINE_MS = 30_000;

/** Applies the preview's next chunks, at least one. Call it until the summary shows none left. */
export async function continueImport(
  context: Context,
  caller: Caller,
  input: { previewId: string },
): Promise<Result<{ summary: ImportSummary }>> {
  const opened = await openPreview(context, caller, input.previewId);
  if (!opened.ok) return opened;
  const endMs = Date.now() + STEP_MS;
  for (const { position } of opened.states.filter((state) => !state.applied)) {
    const apply = (): Promise<Result> => applyStoredChunk(context, caller, opened.preview, position);
    const applied = await orUnavailable(context, apply, CHUNK_DEADLINE_MS);
    if (!applied.ok) return applied;
    if (Date.now() >= endMs) break;
  }
  return readImport(context, caller, input);
}

async function applyStoredChunk(
  { db, engine }: Context,
  caller: Caller,
  preview: Preview,
  position: number,
): Promise<Result> {
  const rows = await readChunk(db, preview, position);
  const result = await applyChunk(engine, caller, {
    id: `import-${preview.id}-${position}`,
    note: importNote(preview.name),
    rows,
    save: () => updateChunk(db, preview, position, { rows }),
  });
  if (result.ok) await updateChunk(db, preview, position, { applied: true });
  return result;
}
