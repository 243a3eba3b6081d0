import fc from "fast-check";
import { expect, it } from "vitest";
import { skuKey } from "../../stock/records/sku";
import { readingsOf, splitParts, unknownCodeOf, writeParts } from "./parts-cell";

const among = (codes) => (code) => codes.map(skuKey).includes(skuKey(code));
const read = (text, codes = ["BEAN", "MUG"]) =>
  readingsOf(splitParts(text), among(codes)).map((reading) =>
    reading.map(({ code, quantity }) => `${quantity.normalize("NFKC")} ${code}`).join(" & "),
  );

it.each([
  "2 x BEAN, 1 x MUG",
  "BEAN*2; MUG",
  "BEAN×2+MUG",
  "2xBEAN,1xMUG,",
  "BEANx2 | MUGx1",
  "BEAN X 2 and MUG",
  "2X BEAN & MUG",
  "2 BEAN\r\n1 MUG",
  "BEAN 2 / MUG 1",
  "BEAN (2), MUG (1)",
  "BEAN:2;MUG=1",
  "BEAN*2 MUG*1",
  "2 pcs BEAN + 1 pc MUG",
  "BEAN＊２，MUG（1）",
  "2包BEAN、1个MUG",
  '2 × "BEAN"; “MUG”',
])("reads %j", (text) => {
  expect(read(text)).toEqual(["2 BEAN & 1 MUG"]);
});

it.each([
  ["SALT+PEPPER*2+MUG", ["SALT+PEPPER", "MUG"], ["2 SALT+PEPPER & 1 MUG"]],
  ["4 x M3x0,5, M3x10", ["M3x0,5", "M3x10"], ["4 M3x0,5 & 1 M3x10"]],
  ["2XL-TEE, 2 XL-TEE", ["2XL-TEE", "XL-TEE", "L-TEE"], ["1 2XL-TEE & 2 XL-TEE"]],
  ["2 x AA+, MUG", ["AA+", "MUG"], ["2 AA+ & 1 MUG"]],
  ["AA+MUG", ["AA", "AA+", "MUG"], ["1 AA & 1 MUG"]],
  ['PIPE-1/2"; 2 x PIPE-3/4"', ['PIPE-1/2"', 'PIPE-3/4"'], ['1 PIPE-1/2" & 2 PIPE-3/4"']],
  ["1001*2", ["1001"], ["2 1001"]],
  ["1001*2", ["1001", "2"], ["1001 2", "2 1001"]],
  ["A+B", ["A", "B", "A+B"], ["1 A+B", "1 A & 1 B"]],
  ['"A+B"', ["A", "B", "A+B"], ["1 A+B"]],
  ['"A"+"B"', ["A", "B", "A+B"], ["1 A & 1 B"]],
  ["1,5 x BEAN", ["BEAN"], []],
  ["-2 x BEAN", ["BEAN"], []],
  [";", ["BEAN"], []],
])("reads %j by the codes %j", (text, codes, readings) => {
  expect(read(text, codes)).toEqual(readings);
});

it("names the first code that is not known", () => {
  expect(unknownCodeOf(splitParts("A+B*2, 3 x BEEN, MUGG"), among(["A+B", "MUG"]))).toBe("BEEN");
});

it("reads what it writes in one way, whatever marks the codes hold", () => {
  const code = fc
    .string({ unit: fc.constantFrom(...'AB12x*×+,; "“”(杯'), minLength: 1, maxLength: 12 })
    .filter((text) => text === text.trim());
  const parts = fc.uniqueArray(fc.record({ sku: code, quantity: fc.integer({ min: 1, max: 22 }) }), {
    selector: ({ sku }) => skuKey(sku),
    minLength: 1,
    maxLength: 6,
  });
  fc.assert(
    fc.property(parts, (listed) => {
      const codes = [...listed.map(({ sku }) => sku), "1", "2", "A", "B"];
      expect(read(writeParts(listed), codes)).toEqual([
        listed.map((each) => `${each.quantity} ${each.sku}`).join(" & "),
      ]);
    }),
    { seed: 28, numRuns: 500 },
  );
});
