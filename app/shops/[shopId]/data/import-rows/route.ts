import { readRoute } from "@/app/_door/routes";
import { listImportRows } from "@/lib/services/imports/list-import-rows";
import { ListImportRows } from "@/lib/stock/imports";

export const GET = readRoute(ListImportRows, listImportRows, "staff");
