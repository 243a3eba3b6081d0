import { z } from "zod";
import { importFile } from "../../services/imports/import-file";
import { Id } from "../../stock/commands";
import { PreviewImport } from "../../stock/imports/options";
import { ImportReport } from "../../stock/imports/report";
import { FileBody, type Route, route } from "../route";

export const IMPORT_ROUTES: Route[] = [
  route({
    name: "importStock",
    method: "POST",
    path: "/imports",
    summary: "Preview or apply a stock file",
    description:
      "The body is a CSV, TSV or xlsx file. Each quantity becomes its SKU's actual, or is added to it, and unknown " +
      "SKUs are created. Rows that are refused do not stop the others. An import that is sent again is continued if " +
      "it was interrupted, and otherwise replayed. To apply the same file once more, give it a new `id`.",
    query: PreviewImport.extend({
      apply: z.stringbool().optional().describe("Without it, nothing changes."),
      previewId: Id.optional().describe("Takes up that preview: a count that has changed since is refused."),
    }),
    body: FileBody,
    example: "sku,product,quantity\nMUG-BLUE,Mug,40\n",
    status: 200,
    answer: ImportReport,
    refusals: ["unreadable_file", "not_found", "location_not_found", "location_required", "id_reused", "busy"],
    useCase: importFile,
    input: ({ query, body }) => ({ ...query, ...body }),
    present: ({ report }) => report,
  }),
];
