import { isRuined, readCode, withoutTextMark } from "../../stock/codes/codes";
import type { RowProblem } from "../../stock/imports";
import { type Columns, DETAIL_ROLES, type DetailCells } from "../../stock/imports/options";
import type { DecimalMark } from "../../stock/numbers/counts";
import { readRoundedCost } from "../../stock/numbers/decimal";
import type { SheetRow } from "../formats/sheet";

/** Of their columns in an export. */
export const DETAIL_WIDTHS = { barcode: 18, bin: 12, threshold: 20, supplier: 22, cost: 12, parts: 36 };

/** How people and marketplaces write "none". */
const PLACEHOLDER = /^([-–—/]+|n\/?a|none|null|does not apply|无)$/i;

/** A spreadsheet has given it thousands marks. */
const GROUPED_BARCODE = /^\d{1,3}([,.\s]\d{3}){3,4}$/;

/** The row's filled cells of details, as text. */
export function detailCellsOf({ cells, values }: SheetRow, columns: Columns): DetailCells | undefined {
  let details: DetailCells | undefined;
  for (const role of DETAIL_ROLES) {
    for (const at of columns[role]) {
      const shown = cells[at] ?? "";
      // A format may round a number, but it may also give a barcode its leading zeros.
      const isNumber = role === "cost" || role === "threshold" || (role === "barcode" && /[.,]/.test(shown));
      const text = withoutTextMark(isNumber ? (values?.[at] ?? shown) : shown);
      if (text === "" || PLACEHOLDER.test(text)) continue;
      details ??= {};
      details[role] = details[role] ? `${details[role]}; ${text}` : text;
    }
  }
  return details;
}

export function ungroupBarcode(text: string): string {
  return GROUPED_BARCODE.test(text) ? text.replace(/\D/g, "") : text;
}

export function barcodesIn(text: string | undefined): string[] {
  if (!text) return [];
  const pieces = isRuined(text) ? [text] : ungroupBarcode(text).split(/[,;|\r\n，；、]/);
  // Some programs write a whole number as 123.0, and "none" as 0.
  return pieces.map((piece) => readCode(piece).replace(/^(\d+)\.0+$/, "$1")).filter((piece) => !/^0*$/.test(piece));
}

export function costOf(text: string, mark: DecimalMark | undefined): string | RowProblem | undefined {
  const cost = readRoundedCost(text, mark) ?? undefined;
  return typeof cost === "object" ? { kind: `cost_${cost.kind}`, text } : cost;
}
