import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportDelivery } from "@/lib/services/deliveries/export-delivery";
import { OfDelivery } from "@/lib/services/deliveries/read-screens";
import { listLocations } from "@/lib/services/locations/list-locations";
import { OfFormat } from "@/lib/stock/imports";
import { nameLocation } from "@/lib/stock/records/location";

export const GET = downloadRoute(OfDelivery.extend(OfFormat.shape), async (context, seller, query) => {
  const [t, locations] = await Promise.all([getTranslations(), listLocations(context, seller)]);
  if (!locations.ok) return locations;
  return exportDelivery(context, seller, {
    ...query,
    header: (name, currency) => t(`deliveries.header.${name}`, { currency }),
    nameLocation: (id) => nameLocation(t, locations.list, id),
  });
});
