import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportStock } from "@/lib/services/exports/export-stock";
import { InventoryQuery } from "@/lib/services/inventory/filter";
import { OfFormat } from "@/lib/stock/imports";
import { nameLocation } from "@/lib/stock/records/location";

export const GET = downloadRoute(InventoryQuery.and(OfFormat), async (context, seller, query) => {
  const t = await getTranslations();
  return exportStock(context, seller, {
    ...query,
    header: (name) => t(`files.header.${name}`),
    nameOf: (locations, id) => nameLocation(t, locations, id),
  });
});
