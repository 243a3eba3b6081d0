import { uploadRoute } from "@/app/_door/routes";
import { previewImport } from "@/lib/services/imports/preview-import";
import { PreviewImport } from "@/lib/stock/imports/options";

export const POST = uploadRoute(PreviewImport, (context, seller, { query, request }) =>
  previewImport(context, seller, {
    ...query,
    bytes: request.body ?? Buffer.alloc(0),
    declaredBytes: Number(request.headers.get("content-length")),
    isGone: () => request.signal.aborted,
    isWatched: true,
  }),
);
