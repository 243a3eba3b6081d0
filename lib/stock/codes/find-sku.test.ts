import { expect, it } from "vitest";
import { skuFinder } from "./find-sku";
import { asPrinted } from "./keyboard-layout";

const sku = (key, rest = {}) => ({ sku: { key, code: key, archived: false, barcodes: [], cases: [], ...rest } });
const find = skuFinder([
  sku("mug-blue", { barcodes: ["4006381333931", "tea"], cases: [{ barcode: "14006381333938", units: 12 }] }),
  sku("jam", { barcodes: ["042100005264", "old"] }),
  sku("tea"),
  sku("old", { archived: true }),
  sku("gone", { archived: true }),
  sku("5012345678900"),
  sku("qb"),
  sku("bleu", { code: "BLUE", aliases: ["AMZ-1"] }),
  sku("bleu#K2", { code: "BLEU" }),
]);

it.each([
  ["a code", " 'Mug-Blue ", "mug-blue", 1],
  ["a code before another's barcode", "TEA", "tea", 1],
  ["a barcode before an archived code", "old", "jam", 1],
  ["an alias", "amz-1", "bleu", 1],
  ["a code that another SKU had first", "BLEU", "bleu#K2", 1],
  ["an archived code", "gone", "gone", 1],
  ["a code after a scanner's prefix", "]C0MUG-BLUE", "mug-blue", 1],
  ["a GS1 code", "]d2010400638133393110LOT\x1d217", "mug-blue", 1],
  ["a Digital Link", "https://example.com/01/04006381333931", "mug-blue", 1],
  ["a UPC-E", "04252614", "jam", 1],
  ["a case", "14006381333938", "mug-blue", 12],
  ["a pallet of cases", "(02)14006381333938(37)5", "mug-blue", 60],
  ["a code that is the number in a GS1 code", "(01)05012345678900(10)L", "5012345678900", 1],
  ["digits on a French layout", `'àà-"_&"""ç"&`, "mug-blue", 1],
  ["digits on a French Mac", `'àà§"!&"""ç"&`, "mug-blue", 1],
  ["letters on a French layout", "?UG)BLUE", "mug-blue", 1],
  ["a GS1 code on a French layout", `$C&à&à'àà-"_&"""ç"&`, "mug-blue", 1],
])("finds %s", (_, text, key, units) => {
  expect(find(text)).toMatchObject({ sku: { key }, units });
});

it("does not guess at another layout from letters alone", () => {
  expect(find("AB")).toBeUndefined();
});

it("shows a French layout's number as its digits, and any other text as it came", () => {
  expect([`'àà-"_&"""ç"&`, "café, noir", "4006381333931"].map(asPrinted)).toEqual([
    "4006381333931",
    "café, noir",
    "4006381333931",
  ]);
});
