import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportRefusedRows, type RefusedRowsWording } from "@/lib/services/imports/export-refused-rows";
import { OfFormat, OfPreview } from "@/lib/stock/imports";

export const GET = downloadRoute(
  OfPreview.extend(OfFormat.shape),
  async (context, seller, query) => {
    const t = await getTranslations();
    const wording: RefusedRowsWording = {
      header: (name) => t(`files.header.${name}`),
      problem: (problem) => t(`fileProblems.row.${problem.kind}`, problem),
    };
    return exportRefusedRows(context, seller, { ...query, wording });
  },
  "staff",
);
