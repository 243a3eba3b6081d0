import { uploadRoute } from "@/app/_door/routes";
import { previewImport } from "@/lib/services/imports/preview-import";
import { PreviewImport } from "@/lib/stock/imports";
import { MAX_FILE_BYTES } from "@/lib/stock/limits";
import { FILE_TOO_LARGE } from "@/lib/stock/views/import-messages";

export const POST = uploadRoute(PreviewImport, async (context, seller, { query, request }) => {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) return FILE_TOO_LARGE;
    chunks.push(chunk);
  }
  return previewImport(context, seller, { ...query, bytes: Buffer.concat(chunks.splice(0)) });
});
