import { getTranslations } from "next-intl/server";
import { downloadResponse } from "@/app/_door/download";
import { readRoute } from "@/app/_door/routes";
import { exportStock } from "@/lib/services/exports/export-stock";
import { InventoryQuery } from "@/lib/services/inventory/filter";
import { OfFormat } from "@/lib/stock/imports";

export const GET = readRoute(InventoryQuery.and(OfFormat), async (context, seller, query) => {
  const header = await getTranslations("files.header");
  return downloadResponse(await exportStock(context, seller, { ...query, header }));
});
