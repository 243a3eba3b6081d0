import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportStock } from "@/lib/services/exports/export-stock";
import { InventoryQuery } from "@/lib/services/inventory/filter";
import { OfFormat } from "@/lib/stock/imports";

export const GET = downloadRoute(InventoryQuery.and(OfFormat), async (context, seller, query) => {
  const header = await getTranslations("files.header");
  return exportStock(context, seller, { ...query, header });
});
