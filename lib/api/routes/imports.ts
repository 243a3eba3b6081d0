import { z } from "zod";
import { importFile } from "../../services/imports/import-file";
import { Id } from "../../stock/commands";
import { COLUMN_ROLES, PreviewImport } from "../../stock/imports";
import { FileBody, type Route, route } from "../route";

const RowMessages = z.array(z.object({ row: z.int(), sku: z.string(), kind: z.string(), message: z.string() }));

const ImportReport = z
  .object({
    previewId: z.string(),
    applied: z.boolean(),
    sheet: z.string().nullable().describe("The workbook's sheet that was read."),
    columns: z.record(z.enum(COLUMN_ROLES), z.array(z.string())).describe("The headers that were read, by meaning."),
    created: z.int().describe("SKUs, as are `changed` and `unchanged`."),
    changed: z.int(),
    unchanged: z.int(),
    skipped: RowMessages.describe("Rows are numbered as a spreadsheet shows them."),
    refused: RowMessages,
    changes: z
      .array(
        z.object({
          row: z.int(),
          sku: z.string(),
          before: z.int().nullable(),
          after: z.int(),
          note: z.string().optional(),
        }),
      )
      .describe("The actual of each created or changed SKU."),
  })
  .meta({ id: "ImportReport" });

export const IMPORT_ROUTES: Route[] = [
  route({
    name: "importStock",
    method: "POST",
    path: "/imports",
    summary: "Preview or apply a stock file",
    description:
      "The body is a CSV, TSV or xlsx file. Each quantity becomes its SKU's actual, and unknown SKUs are created. " +
      "Rows that are refused do not stop the others. An import that was interrupted finishes when it is sent again.",
    query: PreviewImport.extend({
      apply: z.stringbool().optional().describe("Without it, nothing changes."),
      previewId: Id.optional().describe("Takes up that preview: a count that has changed since is refused."),
    }),
    body: FileBody,
    example: "sku,product,quantity\nMUG-BLUE,Mug,40\n",
    status: 200,
    answer: ImportReport,
    refusals: ["unreadable_file", "not_found"],
    run: (context, caller, { query, body }) => importFile(context, caller, { ...query, bytes: body }),
    present: ({ report }) => report,
  }),
];
