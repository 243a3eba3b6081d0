import { getTranslations } from "next-intl/server";
import { downloadResponse } from "@/app/_door/download";
import { readRoute } from "@/app/_door/routes";
import { exportLedger } from "@/lib/services/exports/export-ledger";
import { OfFormat } from "@/lib/stock/imports";
import { ActivityFilter } from "@/lib/stock/views/activity";

export const GET = readRoute(ActivityFilter.extend(OfFormat.shape), async (context, seller, query) => {
  const wording = {
    header: await getTranslations("files.header"),
    kind: await getTranslations("stock.kind"),
    reason: await getTranslations("stock.reason"),
  };
  return downloadResponse(exportLedger(context, seller, { ...query, wording }));
});
