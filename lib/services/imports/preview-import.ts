import { hash } from "node:crypto";
import { insertPreview } from "../../db/import-previews";
import type { Caller } from "../../engine/types";
import { planImport } from "../../files/plan-import";
import { readStockFile } from "../../files/read-stock-file";
import { UnreadableFile } from "../../files/sheet";
import { shopCatalogue } from "../../files/shop-catalogue";
import type { ImportSummary, PreviewImport } from "../../stock/imports";
import type { Result } from "../../stock/results";
import { fileRefusal } from "../../stock/views/import-messages";
import { randomId } from "../../util/ids";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { readImport } from "./read-import";

/** Only ends a wait for a MySQL that hangs: the largest file needs far less. */
export const WHOLE_FILE_DEADLINE_MS = 120_000;

export function fileHash(bytes: Buffer): string {
  return hash("sha256", bytes);
}

/** Works out what the file would do, and keeps that under a fresh id. No stock changes. */
export async function previewImport(
  context: Context,
  caller: Caller,
  { bytes, name, ...options }: PreviewImport & { bytes: Buffer },
): Promise<Result<{ summary: ImportSummary }>> {
  const shopId = caller.shop.id;
  const preview = async (): Promise<Result<{ summary: ImportSummary }>> => {
    const { layout, rows } = await readStockFile(bytes, options);
    const planned = await planImport(rows, shopCatalogue(context.db, shopId));
    const id = randomId();
    await insertPreview(context.db, { shopId, id, name, layout, fileHash: fileHash(bytes) }, planned);
    return readImport(context, caller, { previewId: id });
  };
  try {
    return await orUnavailable(context, preview, WHOLE_FILE_DEADLINE_MS);
  } catch (error) {
    if (error instanceof UnreadableFile) return fileRefusal(error.problem);
    throw error;
  }
}
