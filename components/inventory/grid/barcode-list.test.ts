import { expect, it } from "vitest";
import { readBarcodes, showBarcodes } from "./barcode-list";

const NONE = { barcodes: [], cases: [] };
const BOX = { barcode: "14006381333938", units: 12 };

it.each([
  "14006381333938 ×12",
  "14006381333938x12",
  "14006381333938 X 12",
  "14006381333938*12",
  "(01)14006381333938(10)L x12",
])("reads %s as a case", (text) => {
  expect(readBarcodes(`BOX12; ${text}, A x1`, NONE)).toEqual({ barcodes: ["BOX12", "A"], cases: [BOX] });
});

it("reads back what it shows, even barcodes that hold a comma or look like a case or a GS1 code", () => {
  const sku = { barcodes: ["a,b", "tile 4 x 4", "0104006381333931"], cases: [{ barcode: "c;d", units: 2 }, BOX] };
  expect(readBarcodes(showBarcodes(sku), sku)).toEqual(sku);
  expect(readBarcodes("", sku)).toEqual(NONE);
});

it.each(["A ×0", "A x1.5", "A ×", "×12", "A x1,000", "A x12 units", "A x2, a x3", [..."abcdefghijk"].join()])(
  "does not read %s",
  (text) => {
    expect(readBarcodes(text, NONE)).toBeUndefined();
  },
);
