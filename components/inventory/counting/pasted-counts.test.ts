import { expect, it } from "vitest";
import { skuFinder } from "@/lib/stock/codes/find-sku";
import { columnOf, countsOf } from "./pasted-counts";

const sku = (code, rest) => ({
  sku: { key: code.toLowerCase(), code, archived: false, barcodes: [], cases: [], ...rest },
});
const find = skuFinder([
  sku("A", { barcodes: ["a-bar"] }),
  sku("B", { cases: [{ barcode: "box", units: 6 }] }),
  sku("MUG"),
  sku("OLD", { archived: true }),
]);
const read = (...rows) =>
  countsOf({ rows: rows.map(([code, quantity], index) => ({ row: index + 1, code, quantity, cost: "" })) }, find);

it("accounts for every row", () => {
  const { counts, leftOut } = read(
    ["Thing", "Many"],
    ["MUG", "ten"],
    ["A", "4"],
    ["B", ""],
    ["", "7"],
    ["a-bar", "4"],
    ["1.3E+18", "2"],
    ["OLD", "1"],
    ["NEW", "1"],
    ["box", "2"],
    ["4255"],
  );
  expect(counts.map(([{ sku }, text]) => `${sku.code} ${text}`)).toEqual(["MUG ten", "A 4", "B 12"]);
  expect(leftOut).toEqual({
    headings: ["Thing"],
    repeated: ["a-bar"],
    noCount: ["B", "4255"],
    noCode: ["5", "7"],
    unknown: ["NEW"],
    archived: ["OLD"],
    bundle: [],
  });
});

it("refuses two counts of one SKU", () => {
  expect(read(["a", "4"], ["a-bar", "5"])).toEqual({ conflict: "A" });
});

it("keeps every count of a column on its own row, and takes no list of SKUs for one", () => {
  const texts = ["", "1,200", "1 300", "n/a", "-3"];
  expect(columnOf(`${texts.join("\n")}\n`)).toEqual(texts);
  expect(["A-1 4\nB 2, 5", "4255\t"].map(columnOf)).toEqual([undefined, undefined]);
});
