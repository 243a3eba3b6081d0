import type { Translator } from "../../../messages/translator";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { DETAIL_WIDTHS } from "../../files/read/row-details";
import { type ImportRow, OfFormat, OfPreview } from "../../stock/imports";
import { DETAIL_ROLES } from "../../stock/imports/options";
import type { Result } from "../../stock/results";
import { type Downloader, defineDownload } from "../use-case";
import { rowsWith } from "./list-import-rows";
import { openPreview } from "./read-import";

const NAMES = { sku: 24, product: 32, variant: 18, location: 14 };
/** What the file held back goes along, or a mended row would put it on sale. */
const NOTES = { unavailable: 14, committed: 14, row: 18, problem: 100 };
/** Units to add get a header that is not read as a count, so they cannot overwrite one by mistake. */
const WIDTHS = { set: { ...NAMES, current: 18, quantity: 16, ...NOTES }, add: { ...NAMES, received: 18, ...NOTES } };
type Column = keyof typeof WIDTHS.set | keyof typeof WIDTHS.add | keyof typeof DETAIL_WIDTHS;

/** A stock file of the refused rows alone, each with its reason. Sent again unmended, it is refused again. */
export const exportRefusedRows = defineDownload(
  { input: OfPreview.extend(OfFormat.shape), role: "staff" },
  async (context, caller: Downloader, { previewId, format }): Promise<Result<{ download: Download }>> => {
    const opened = await openPreview(context, caller, previewId);
    if (!opened.ok) return opened;
    const { layout, findings } = opened.summary;
    const details = DETAIL_ROLES.filter((role) => layout.columns[role].length > 0);
    const widths = {
      ...WIDTHS[findings.mode],
      ...Object.fromEntries(details.map((role) => [role, DETAIL_WIDTHS[role]])),
    };
    const columns = columnsOf(widths as Record<Column, number>, (name) => caller.t(`files.header.${name}`));
    const refused = rowsWith(context.dbOf(caller.shop), opened, ["refused"]);
    async function* batches(): AsyncGenerator<Cell[][]> {
      for await (const rows of refused) {
        yield rows.flatMap(byLocation).map((row) => {
          const cells = cellsOf(row, caller.t);
          return Object.keys(widths).map((column) => cells[column as Column]);
        });
      }
    }
    return { ok: true, download: writeTable({ name: "refused-rows", columns, batches: batches() }, format) };
  },
);

/** What was held back is off a level's count already. */
function byLocation(row: ImportRow): ImportRow[] {
  const { levels, parts, details, edit } = row;
  if (!levels?.length) return parts?.map((part) => ({ ...row, ...part })) ?? [row];
  return levels.map(({ location, before, after, by }) => ({
    ...row,
    location,
    before,
    current: String(before),
    quantity: String(by ?? after),
    heldBack: undefined,
    details: { ...details, bin: edit?.bins?.[location] ?? (levels.length === 1 ? details?.bin : undefined) },
  }));
}

function cellsOf(planned: ImportRow, t: Translator): Record<Column, Cell> {
  const { row, sku, product, variant, location, before, heldBack, problem, details = {} } = planned;
  const kind = problem?.kind;
  // Its cells were shifted, so what stood in the quantity column was not the count.
  const isShifted = kind === "extra_cells" || kind === "swallows_rows";
  // Away from its file, nothing would show what is wrong with the count.
  const isRecoded = kind === "changed_code" || kind === "changed_codes";
  const isInDoubt = kind === "sum_of_rows" || isRecoded;
  const quantity = isShifted || isInDoubt ? "?" : asTyped(planned.quantity);
  return {
    // A text mark would pass these off as real codes.
    sku: kind === "ruined_code" || kind === "several_codes" ? sku : { exact: sku },
    product,
    variant,
    location,
    // The count that went stale stays beside the new one, so that the seller has to look at it.
    current: isShifted || isRecoded ? null : asTyped(kind === "stale" ? String(before) : planned.current),
    quantity,
    received: quantity,
    unavailable: heldBack?.unavailable || null,
    committed: heldBack?.committed || null,
    barcode: { exact: details.barcode ?? "" },
    bin: { exact: details.bin ?? "" },
    threshold: asTyped(details.threshold ?? ""),
    supplier: details.supplier ?? null,
    cost: { exact: details.cost ?? "" },
    parts: { exact: details.parts ?? "" },
    row,
    problem: problem ? t(`fileProblems.row.${problem.kind}`, problem) : null,
  };
}

function asTyped(count: string): Cell {
  return /^\d{1,10}$/.test(count) ? Number(count) : { exact: count };
}
