import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportLedger, type LedgerWording } from "@/lib/services/exports/export-ledger";
import { listLocations } from "@/lib/services/locations/list-locations";
import { OfFormat } from "@/lib/stock/imports";
import { nameLocation } from "@/lib/stock/records/location";
import { ActivityFilter } from "@/lib/stock/views/activity";
import { describeActor, describeEvent, describeNote } from "@/lib/stock/views/activity-words";

export const GET = downloadRoute(ActivityFilter.extend(OfFormat.shape), async (context, seller, query) => {
  const t = await getTranslations();
  const locations = await listLocations(context, seller);
  if (!locations.ok) return locations;
  const wording: LedgerWording = {
    header: (name) => t(`activity.header.${name}`),
    event: (entry) => describeEvent(t, entry),
    reason: (reason) => t(`stock.reason.${reason}`),
    actor: (actor) => describeActor(t, actor),
    note: (note) => describeNote(t, note),
    location: (id) => nameLocation(t, locations.list, id),
  };
  return exportLedger(context, seller, { ...query, wording });
});
