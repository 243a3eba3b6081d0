import { readRoute } from "@/app/_door/routes";
import { readImport } from "@/lib/services/imports/read-import";
import { OfPreview } from "@/lib/stock/imports";

export const GET = readRoute(OfPreview, readImport, "staff");
