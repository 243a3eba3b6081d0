import { getTranslations } from "next-intl/server";
import { z } from "zod";
import { downloadRoute } from "@/app/_door/download";
import { listLocations } from "@/lib/services/locations/list-locations";
import { exportValuation } from "@/lib/services/value/export-valuation";
import { ValuationFilter } from "@/lib/services/value/read-valuation";
import { OfFormat } from "@/lib/stock/imports";
import { nameLocation } from "@/lib/stock/records/location";
import { IN_TRANSIT } from "@/lib/stock/views/valuation";

const Query = ValuationFilter.extend({ ...OfFormat.shape, day: z.iso.date().optional() });

export const GET = downloadRoute(Query, async (context, seller, query) => {
  const [t, locations] = await Promise.all([getTranslations(), listLocations(context, seller)]);
  if (!locations.ok) return locations;
  return exportValuation(context, seller, {
    ...query,
    header: (name, currency) => t(`value.header.${name}`, { currency }),
    nameLocation: (id) => (id === IN_TRANSIT ? t("value.inTransit") : nameLocation(t, locations.list, id)),
    total: (count) => [t("value.total"), count > 0 ? t("value.leftOut", { count }) : ""],
  });
});
