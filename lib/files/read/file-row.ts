import type { CodeSource, RowProblem } from "../../stock/imports";
import type { DetailCells } from "../../stock/imports/options";
import type { RowCounts } from "./row-counts";
import type { RowNames } from "./row-names";

/** Rows that hold no SKU's stock, and are skipped. */
export const NO_STOCK: RowProblem["kind"][] = ["blank", "total", "title", "header", "parent"];

export interface FileRow extends RowNames, RowCounts {
  /** As a spreadsheet numbers it. */
  row: number;
  sku: string;
  /** The `skuKey` of its code, until `matchCodes` puts its SKU's key here. */
  key: string;
  /** Its code is new, and it is to be the code of the SKU with that key. */
  isRename?: boolean;
  /** The code with its invisible characters, if it has some. */
  written: string | undefined;
  /** `list`: the cell seems to hold several codes. */
  codeNote: CodeSource | "list" | undefined;
  details: DetailCells | undefined;
  /** Empty but in Stockade's own export. */
  stamp: string;
  /** Or why it is not taken. */
  cost: string | RowProblem | undefined;
}
