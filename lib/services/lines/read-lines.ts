import { z } from "zod";
import { UnreadableFile } from "../../files/formats/sheet";
import { readLineTable } from "../../files/read/read-lines";
import type { LineCells, LineTable } from "../../stock/imports/lines";
import { MAX_LINES } from "../../stock/limits";
import { readCount } from "../../stock/numbers/counts";
import type { Result } from "../../stock/results";
import { fileRefusal } from "../../stock/views/import-messages";
import { takeUpload } from "../imports/take-upload";
import { defineUpload } from "../use-case";

/** What a comma has cut from `MUG-BLUE 1,000`. */
const THOUSANDS = "000";
/** Quantities of one code are added up, so there may be more rows than lines. Counts may have headings. */
const MAX_ROWS = { quantities: 5 * MAX_LINES, counts: MAX_LINES + 1 };

/** A count of 0 says something. A quantity of 0 asks for nothing, and its row is dropped. */
export const ReadLines = z.object({ of: z.enum(["quantities", "counts"]).default("quantities") });

/** Splits a paste or a file into rows of a code, a quantity and a cost. It changes nothing. */
export const readLines = defineUpload(
  { input: ReadLines, role: "staff" },
  (context, caller, { of, ...upload }): Promise<Result<LineTable>> =>
    takeUpload<LineTable>(context, caller, upload, async (bytes) => {
      try {
        const table = await readLineTable(bytes, of === "counts" ? "set" : "add");
        const rows = of === "counts" ? table.rows : table.rows.filter(asksForUnits);
        if (rows.length === 0) return fileRefusal({ kind: "no_rows" });
        if (rows.length > MAX_ROWS[of]) return fileRefusal({ kind: "too_many_rows", max: MAX_ROWS[of] });
        return { ok: true, ...table, rows };
      } catch (error) {
        if (error instanceof UnreadableFile) return fileRefusal(error.problem);
        throw error;
      }
    }),
);

function asksForUnits({ quantity }: LineCells): boolean {
  return quantity === undefined || quantity === THOUSANDS || (readCount(quantity) ?? 0) !== 0;
}
