import { getTranslations } from "next-intl/server";
import { z } from "zod";
import { downloadResponse } from "@/app/_door/download";
import { readRoute } from "@/app/_door/routes";
import { exportRefusedRows, type RefusedRowsWording } from "@/lib/services/imports/export-refused-rows";
import { FILE_FORMATS, OfPreview } from "@/lib/stock/imports";

export const GET = readRoute(
  OfPreview.extend({ format: z.enum(FILE_FORMATS) }),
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
