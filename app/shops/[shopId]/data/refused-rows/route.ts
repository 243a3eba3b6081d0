import { getTranslations } from "next-intl/server";
import { downloadResponse } from "@/app/_door/download";
import { readRoute } from "@/app/_door/routes";
import { exportRefusedRows, type RefusedRowsWording } from "@/lib/services/imports/export-refused-rows";
import { OfFormat, OfPreview } from "@/lib/stock/imports";

export const GET = readRoute(
  OfPreview.extend(OfFormat.shape),
  async (context, seller, query) => {
    const t = await getTranslations();
    const wording: RefusedRowsWording = {
      header: (name) => t(`files.header.${name}`),
      problem: (problem) => t(`fileProblems.row.${problem.kind}`, problem),
    };
    const result = await exportRefusedRows(context, seller, { ...query, wording });
    return result.ok ? downloadResponse(result.download) : result;
  },
  "staff",
);
