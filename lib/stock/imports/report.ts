import { z } from "zod";
import { COLUMN_ROLES, IMPORT_MODES } from "./options";

const RowMessage = z.object({ row: z.int(), sku: z.string(), kind: z.string(), message: z.string() });
export type RowMessage = z.output<typeof RowMessage>;

/** What the API and the command answer. */
export const ImportReport = z
  .object({
    previewId: z.string(),
    applied: z.boolean(),
    replayed: z.boolean().describe("This import had been applied before, and nothing moved now."),
    continued: z.boolean().describe("This import had been begun before, and the call applied the rest."),
    mode: z.enum(IMPORT_MODES),
    sheet: z.string().nullable().describe("The workbook's sheet that was read."),
    headerRow: z.int().nullable().describe("Every other filled row is in exactly one of the lists below."),
    columns: z.record(z.enum(COLUMN_ROLES), z.array(z.string())).describe("The headers that were read, by meaning."),
    ignoredColumns: z.array(z.string()).describe("Those that were not read, by header or as `#3`."),
    ignoredSheets: z.array(z.string()),
    locations: z
      .array(z.object({ name: z.string(), id: z.string().nullable(), how: z.string() }))
      .describe("Those that the file names. `how` is matched, mapped, created, added, unknown or left_out."),
    warnings: z.array(z.object({ kind: z.string(), message: z.string() })),
    created: z.int().describe("SKUs, as are `changed` and `unchanged`."),
    changed: z.int(),
    unchanged: z.int(),
    skipped: z.array(RowMessage).describe("Rows are numbered as a spreadsheet shows them."),
    refused: z.array(RowMessage),
    cellsLeftOut: z.array(RowMessage).describe("Details that are not taken, besides the reasons in `refused`."),
    changes: z
      .array(
        z.object({
          row: z.int(),
          otherRows: z.array(z.int()).optional().describe("The SKU's other rows."),
          sku: z.string(),
          newCode: z.string().optional().describe("The code that the SKU gets in place of `sku`."),
          parts: z
            .array(z.object({ sku: z.string(), quantity: z.int() }))
            .optional()
            .describe("Those that the SKU gets, as a bundle. Its own units, `before` and `after`, are none."),
          before: z.int().nullable(),
          after: z.int(),
          levels: z
            .array(z.object({ location: z.string(), before: z.int(), after: z.int() }))
            .optional()
            .describe("Its units by location, unless only `main` sells and is meant."),
          note: z.string().optional(),
        }),
      )
      .describe("The actual of each created or changed SKU."),
    unchangedRows: z.array(z.int()),
  })
  .meta({ id: "ImportReport" });
export type ImportReport = z.output<typeof ImportReport>;
