// How a stock file is to be read.
import { z } from "zod";
import { Id, Name } from "../commands";
import type { SkuEdit } from "../commands/catalogue";
import { DECIMAL_MARKS } from "../numbers/counts";

/** What a file may say of a SKU besides its units. */
export const DETAIL_ROLES = ["barcode", "bin", "threshold", "supplier", "cost", "parts"] as const;
export type DetailRole = (typeof DETAIL_ROLES)[number];
export type DetailCells = Partial<Record<DetailRole, string>>;
export type DetailEdit = Pick<SkuEdit, "addBarcodes" | "bins" | "lowStockThreshold" | "supplier" | "unitCost">;

/**
 * What a column can mean. `quantity` is the new count; `current` is the count that the file's author last saw. From
 * `unavailable` on, three say how much of the count may not be sold.
 */
export const COLUMN_ROLES = [
  "sku",
  "quantity",
  "current",
  "product",
  "variant",
  "location",
  "unavailable",
  "committed",
  "available",
  ...DETAIL_ROLES,
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];
export type HeldRole = Extract<ColumnRole, "unavailable" | "committed" | "available">;
/** Several columns of numbers are added up, and several variant or barcode columns joined. */
export const MULTIPLE_ROLES: readonly ColumnRole[] = [
  "quantity",
  "current",
  "variant",
  "unavailable",
  "committed",
  "barcode",
];
/** Positions, from 0. */
export type Columns = Record<ColumnRole, number[]>;

/** What the screen offers. The API and the command take any label of the Encoding Standard. */
export const ENCODINGS = [
  "utf-8",
  "gb18030",
  "big5",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "euc-kr",
  "macintosh",
  "utf-16le",
] as const;

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export const NO_COLUMN = "-";
const ColumnChoice = z
  .string()
  .describe("A header, or a position as `#3`; `-` for none. Join several with `|`.")
  .optional();

const Switch = z.stringbool().optional();

export const IMPORT_MODES = ["set", "add"] as const;
export type ImportMode = (typeof IMPORT_MODES)[number];

/** In a `locationMap`. No location's id can be either. */
export const CREATE = "*";
export const LEAVE_OUT = "-";

/** `Barn=north|Van=-`. An id holds neither sign, so a name may. Undefined for text of another form. */
export function readLocationMap(text: string): [name: string, to: string][] | undefined {
  const pairs = [...text.matchAll(/(.+?)=([^=|]+)(?:\||$)/gy)];
  if (pairs.map(([whole]) => whole).join("") !== text) return undefined;
  return pairs.map(([, name = "", to = ""]) => [name.trim(), to.trim()]);
}

export const ReadOptions = z.strictObject({
  encoding: z
    .string()
    .refine(isEncoding, "Must name a text encoding, as gb18030 or windows-1252")
    .optional()
    .describe("Of a text file without a byte-order mark, if not UTF-8."),
  sheet: z.string().optional().describe("Of a workbook. By default, the first that has a SKU and a quantity column."),
  skuColumn: ColumnChoice,
  quantityColumn: ColumnChoice,
  currentColumn: ColumnChoice,
  productColumn: ColumnChoice,
  variantColumn: ColumnChoice,
  locationColumn: ColumnChoice,
  unavailableColumn: ColumnChoice,
  committedColumn: ColumnChoice,
  availableColumn: ColumnChoice,
  barcodeColumn: ColumnChoice,
  binColumn: ColumnChoice,
  thresholdColumn: ColumnChoice,
  supplierColumn: ColumnChoice,
  costColumn: ColumnChoice,
  partsColumn: ColumnChoice,
  location: Name.optional().describe(
    "The id or name of the location of rows that name none. Needed where several sell.",
  ),
  locationMap: z
    .string()
    .refine(readLocationMap, "Must be pairs of a name in the file and a location's id, as Barn=north|Van=main")
    .optional()
    .describe("As `Barn=north|Van=-|Stall=*`: `-` leaves a location out, and `*` creates it."),
  createLocations: Switch.describe("Creates each location that the file names and the shop lacks."),
  mode: z.enum(IMPORT_MODES).optional().describe("`add` adds each quantity to its SKU's actual. By default, `set`."),
  addRepeats: Switch.describe("Adds up the rows of a SKU that is listed again at one location, as per lot."),
  decimalMark: z.enum(DECIMAL_MARKS).optional().describe("Settles counts and costs such as `1,250`."),
  makeCodes: Switch.describe("Gives a row without a SKU a code made of its handle or name, and its options."),
  sumRows: z
    .enum(["skip", "count"])
    .optional()
    .describe("For a row whose count is the sum of its variants' rows beside it: `skip` it, or `count` it as a SKU."),
  addedBefore: z
    .enum(["skip", "add"])
    .optional()
    .describe(
      "For what a file repeats of an earlier import: a note's units, or a count whose stock has moved since. `skip` it, or `add` it as new.",
    ),
  changedCodes: z
    .enum(["rename", "create"])
    .optional()
    .describe("For a row that seems to be a known SKU's under a new code: `rename` that SKU, or `create` another."),
  otherGoods: Switch.describe("Says that the units to add are not those that an open delivery awaits."),
  takeAllDetails: Switch.describe("Takes even those details of Stockade's own export that nobody touched."),
});
export type ReadOptions = z.output<typeof ReadOptions>;

export const UNNAMED_FILE = "stock file";

export const PreviewImport = ReadOptions.extend({
  name: Name.default(UNNAMED_FILE).describe("For the ledger."),
  id: Id.optional().describe("Applied once. Without one, the same bytes and options are one import, for good."),
});
export type PreviewImport = z.output<typeof PreviewImport>;
