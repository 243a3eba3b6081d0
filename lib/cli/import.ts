import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { importFile } from "../services/imports/import-file";
import { Id, Name } from "../stock/commands";
import type { ImportSummary } from "../stock/imports";
import { COLUMN_ROLES, ReadOptions, UNNAMED_FILE } from "../stock/imports/options";
import type { ImportReport, RowMessage } from "../stock/imports/report";
import { MAX_FILE_BYTES } from "../stock/limits";
import { FILE_TOO_LARGE } from "../stock/views/import-messages";
import { accepted, checkedBy, defineCommand } from "./command";
import { namedShop } from "./named-shop";
import { type OutputOptions, print, say } from "./output";
import { withContext } from "./with-context";

const LINES_SHOWN = 20;
const OPTIONS_FOR = {
  twice: "--add-repeats adds up the rows of one SKU.",
  ambiguous: "--decimal-mark says whether a point or a comma marks decimals.",
  cost_ambiguous: "--decimal-mark says whether a point or a comma marks a cost's decimals.",
  unknown_location: "--location-map says which location a name means, and --create-locations creates it.",
  no_location: "--location says where rows that name no location are.",
  no_sku: "--make-codes makes a code for each row without one.",
  changed_code: "--changed-codes rename gives those SKUs the new codes, and --changed-codes create makes new SKUs.",
  changed_codes: "--changed-codes create says that the new codes are new SKUs.",
  note_skip: "--added-before add adds every row, as for another delivery.",
  note_add: "--added-before skip adds only what differs.",
  count_skip: "--added-before add takes them as a fresh count.",
  count_add: "--added-before skip leaves those SKUs as they are.",
  suggests_add: "--mode add adds the quantities, and --mode set says that they are counts.",
  awaited: "--other-goods says that these are other goods.",
  overtaken: "--take-all-details takes a typed detail over a newer one.",
  unstamped_export: "--take-all-details takes them.",
  sum_of_rows:
    "--sum-rows skip leaves out a row that adds up its variants' rows, and --sum-rows count takes it as a SKU.",
  parts_unread: "--parts-column reads that column as the parts of bundles all the same.",
  unread_units:
    "--available-column, --committed-column or --unavailable-column reads that column. Give - to leave it unread.",
};

interface ImportOptions extends OutputOptions, ReadOptions {
  shop: string;
  apply?: boolean;
  id?: string;
  previewId?: string;
}

export const importCommand = defineCommand("import", "preview a stock file, or apply it")
  .argument("<file>", "a CSV, TSV or xlsx file")
  .requiredOption("--shop <id>", "the shop's id")
  .option("--apply", "change the stock; without it, only preview")
  .option("--id <id>", "names this import, which is applied once; by default, its content does", checkedBy(Id))
  .option("--mode <mode>", "set (the default), or add the quantities to actual", checkedBy(ReadOptions.shape.mode))
  .option("--location <id>", "of rows that name none; needed where several sell", checkedBy(ReadOptions.shape.location))
  .option(
    "--location-map <pairs>",
    "as Barn=north|Van=-; - leaves out, * creates",
    checkedBy(ReadOptions.shape.locationMap),
  )
  .option("--create-locations", "create the locations that the file names and the shop lacks")
  .option("--add-repeats", "add up the rows of a SKU that is listed again at one location")
  .option("--decimal-mark <mark>", "a point or a comma, to settle 1,250", checkedBy(ReadOptions.shape.decimalMark))
  .option("--make-codes", "give rows without a SKU a code made of their names")
  .option(
    "--sum-rows <what>",
    "skip or count a row that adds up its variants' rows",
    checkedBy(ReadOptions.shape.sumRows),
  )
  .option(
    "--added-before <what>",
    "skip or add what the file repeats of an earlier note or count",
    checkedBy(ReadOptions.shape.addedBefore),
  )
  .option(
    "--changed-codes <what>",
    "rename a SKU that the file has under a new code, or create another",
    checkedBy(ReadOptions.shape.changedCodes),
  )
  .option("--other-goods", "say that the units are not those that an open delivery awaits")
  .option("--take-all-details", "take even the details of an export that nobody touched")
  .option("--preview-id <id>", "take up that preview, refusing counts that have changed since", checkedBy(Id))
  .option("--encoding <name>", "of a text file that is not UTF-8, as gb18030", checkedBy(ReadOptions.shape.encoding))
  .option("--sheet <name>", "the workbook's sheet to read")
  .action(async (path: string, { shop: shopId, json, ...options }: ImportOptions) => {
    // One byte past the limit is enough to refuse it, whatever the file's size.
    const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES }));
    if (bytes.length > MAX_FILE_BYTES) accepted(FILE_TOO_LARGE);
    const file = { ...options, bytes, name: Name.catch(UNNAMED_FILE).parse(basename(path)), onProgress };
    const result = await withContext(async (context) => {
      const shop = await namedShop(context, shopId);
      return importFile(context, { shop, actor: "cli" }, file);
    });
    const { report } = accepted(result);
    print({ json }, report, describe(report));
  });
for (const role of COLUMN_ROLES) {
  importCommand.option(`--${role}-column <header>`, `the ${role} column, by its header or as #3`);
}

function onProgress({ chunks, chunksApplied }: ImportSummary): void {
  say(`Applied ${Math.floor((100 * chunksApplied) / chunks)}%`);
}

function describe(report: ImportReport): string {
  const { columns, ignoredColumns, ignoredSheets, created, changed, unchanged, skipped, refused } = report;
  const read = Object.entries(columns).filter(([, headers]) => headers.length > 0);
  const why = ({ row, sku, message }: RowMessage): string => `row ${row}${sku && `  ${sku}`}  ${message}`;
  const lines = [
    ...(report.sheet === null ? [] : [`Sheet: ${report.sheet}`]),
    `Columns: ${read.map(([role, headers]) => `${role} = ${headers.join(" + ")}`).join(", ")}`,
    ...(ignoredColumns.length > 0 ? [`Columns not read: ${ignoredColumns.join(", ")}`] : []),
    ...(ignoredSheets.length > 0 ? [`Sheets not read: ${ignoredSheets.join(", ")}`] : []),
    ...section(
      "Locations",
      report.locations,
      ({ name, id, how }) => `${name}: ${how.replace("_", " ")}${id ? ` (${id})` : ""}`,
    ),
    ...section("Counts", report.changes, ({ row, sku, before, after, levels = [], parts, note }) => {
      const places = levels.map((level) => `${level.location} ${level.before} → ${level.after}`);
      return [`row ${row}`, sku, `${before ?? "new"} → ${parts ? "bundle" : after}`, ...places, note]
        .join("  ")
        .trimEnd();
    }),
    ...section("Cells left out", report.cellsLeftOut, why),
    ...section("Skipped", skipped, why),
    ...section("Refused", refused, why),
    ...section("Warnings", report.warnings, ({ message }) => message),
    "",
    `${report.replayed ? "Applied before" : report.applied ? "Applied" : "Preview"}: ${created} created, ${changed} changed, ${unchanged} unchanged, ${skipped.length} skipped, ${refused.length} refused.`,
    ...adviceOn(report),
  ];
  // A file's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, "\uFFFD")).join("\n");
}

function adviceOn({
  applied,
  replayed,
  continued,
  refused,
  cellsLeftOut,
  warnings,
  previewId,
}: ImportReport): string[] {
  const kinds = new Set([...refused, ...cellsLeftOut, ...warnings].map(({ kind }) => kind));
  const options = Object.entries(OPTIONS_FOR).filter(([kind]) => kinds.has(kind));
  return [
    ...options.map(([, advice]) => advice),
    ...(replayed ? ["Nothing changed now. To apply the file once more, give it a new --id."] : []),
    ...(continued ? ["This finished an import that had been interrupted."] : []),
    ...(applied ? [] : [`To apply it, add: --apply --preview-id ${previewId}`]),
  ];
}

function section<Item>(title: string, items: Item[], line: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > LINES_SHOWN ? [`and ${items.length - LINES_SHOWN} more; --json lists them all`] : [];
  return ["", `${title}:`, ...[...items.slice(0, LINES_SHOWN).map(line), ...more].map((text) => `  ${text}`)];
}
