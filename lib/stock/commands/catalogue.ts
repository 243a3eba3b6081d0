import { z } from "zod";
import { distinctBarcodes, lastingBarcode } from "../codes/barcode";
import { isRuined } from "../codes/codes";
import {
  MAX_ALIASES,
  MAX_BARCODE_CHARACTERS,
  MAX_BARCODES,
  MAX_BIN_CHARACTERS,
  MAX_ID_CHARACTERS,
  MAX_NAME_CHARACTERS,
  MAX_PARTS,
  MAX_QUANTITY,
} from "../limits";
import { Cost } from "../numbers/money";
import {
  Count,
  Id,
  Line,
  LocationId,
  listOf,
  Name,
  OptionalName,
  oncePerSku,
  printable,
  SkuCode,
  wholeNumber,
} from ".";
import { ExpectedAt } from "./deliveries";

const Barcode = printable(z.string().trim().min(1, "Must not be blank"), MAX_BARCODE_CHARACTERS).refine(
  (barcode) => !isRuined(barcode),
  "Must be the barcode itself, and not a number that a spreadsheet has shortened",
);
export const Bin = printable(z.string().trim(), MAX_BIN_CHARACTERS);
const Barcodes = z.array(Barcode).max(MAX_BARCODES, `Must have at most ${MAX_BARCODES} entries`);
const Cases = z
  .array(
    z.strictObject({
      barcode: Barcode,
      units: wholeNumber(2, MAX_QUANTITY),
    }),
  )
  .max(MAX_BARCODES, `Must have at most ${MAX_BARCODES} entries`)
  .refine(
    (cases) => distinctBarcodes(cases.map(({ barcode }) => barcode)).length === cases.length,
    "Must have each barcode only once",
  );

/** What is left out stays as it is. Null, or an empty text, clears. */
export const SkuDetails = z.strictObject({
  name: OptionalName,
  lowStockThreshold: Count.nullish(),
  /** The whole list. */
  barcodes: Barcodes.optional(),
  /** The whole list. */
  cases: Cases.optional(),
  supplier: printable(z.string().trim(), MAX_NAME_CHARACTERS).nullish(),
  supplierCode: printable(z.string().trim(), MAX_ID_CHARACTERS).nullish(),
  packSize: wholeNumber(1, MAX_QUANTITY).nullish(),
  unitCost: Cost.nullish(),
  productId: Id.optional().describe("Moves it to that product."),
  /** By location. Bins at the others stay. */
  bins: z.record(LocationId, Bin.nullable()).optional(),
});
export type SkuDetails = z.output<typeof SkuDetails>;

/** `addBarcodes` and `addCases` keep those that the SKU has. */
export const SkuEdit = SkuDetails.extend({
  code: SkuCode,
  addBarcodes: Barcodes.optional(),
  addCases: Cases.optional(),
  /** Moves it to a new product of this name, in place of `productId`. */
  newProduct: Name.optional(),
});
export type SkuEdit = z.output<typeof SkuEdit>;

const Aliases = z.array(SkuCode).max(MAX_ALIASES, `Must have at most ${MAX_ALIASES} entries`).nullish();

const definition = {
  parts: listOf(Line, MAX_PARTS)
    .superRefine(oncePerSku("sku"))
    .nullish()
    .describe("Makes it a bundle of these. Orders that have been placed keep the parts that they had."),
  preorder: z
    .strictObject({
      limit: z
        .union([Count, z.literal("incoming")], { error: 'Must be a whole number, or "incoming"' })
        .describe("The most units that may wait at once. `incoming` is what suppliers owe."),
      expectedAt: ExpectedAt.nullish(),
    })
    .nullish()
    .describe("Null takes no more pre-orders. Those that wait go on waiting."),
};

/** What is left out stays as it is, and null clears. */
export const DefineSku = z.strictObject({ code: SkuCode, ...definition });
export type DefineSku = z.output<typeof DefineSku>;

/** The API's body, in which `code` is the new one. */
export const SkuPatch = SkuDetails.extend({
  code: SkuCode.optional().describe("Its new code. The former one joins `aliases`."),
  aliases: Aliases.describe("The whole list of other codes that find it."),
  ...definition,
});

/** Of one SKU, whose codes may change too. */
export const WholeSkuEdit = SkuEdit.extend({ newCode: SkuCode.optional(), aliases: Aliases, ...definition });
export type WholeSkuEdit = z.output<typeof WholeSkuEdit>;

export const EditSkus = z.strictObject({ skus: listOf(SkuEdit).superRefine(oncePerSku("code")) });
export type EditSkus = z.output<typeof EditSkus>;

export const GiveBarcode = z.strictObject({
  code: SkuCode,
  /** As it was scanned. With its lot and serial it may be longer than a stored one. */
  barcode: z.string().transform(lastingBarcode).pipe(Barcode),
  /** In one item with that barcode. A count that the scan itself states multiplies this, so it is no part of it. */
  units: wholeNumber(1, MAX_QUANTITY).default(1),
});
export type GiveBarcode = z.output<typeof GiveBarcode>;
