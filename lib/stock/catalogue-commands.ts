import { z } from "zod";
import { isRuined } from "./codes";
import { Count, LocationId, listOf, OptionalName, oncePerSku, printable, SkuCode } from "./commands";
import { MAX_BARCODE_CHARACTERS, MAX_BARCODES, MAX_BIN_CHARACTERS, MAX_NAME_CHARACTERS } from "./limits";
import { Cost } from "./money";

export const Barcode = printable(z.string().trim().min(1, "Must not be blank"), MAX_BARCODE_CHARACTERS).refine(
  (barcode) => !isRuined(barcode),
  "Must be the barcode itself, and not a number that a spreadsheet has shortened",
);
export const Bin = printable(z.string().trim(), MAX_BIN_CHARACTERS);
const Barcodes = z.array(Barcode).max(MAX_BARCODES, `Must have at most ${MAX_BARCODES} entries`);

/** What is left out stays as it is. Null, or an empty text, clears. */
export const SkuDetails = z.strictObject({
  name: OptionalName,
  lowStockThreshold: Count.nullish(),
  /** The whole list. */
  barcodes: Barcodes.optional(),
  supplier: printable(z.string().trim(), MAX_NAME_CHARACTERS).nullish(),
  unitCost: Cost.nullish(),
  /** By location. Bins at the others stay. */
  bins: z.record(LocationId, Bin.nullable()).optional(),
});
export type SkuDetails = z.output<typeof SkuDetails>;

/** `addBarcodes` keeps those that the SKU has. */
export const SkuEdit = SkuDetails.extend({ code: SkuCode, addBarcodes: Barcodes.optional() });
export type SkuEdit = z.output<typeof SkuEdit>;

export const EditSkus = z.strictObject({ skus: listOf(SkuEdit).superRefine(oncePerSku("code")) });
export type EditSkus = z.output<typeof EditSkus>;
