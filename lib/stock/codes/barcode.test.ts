import { describe, expect, it } from "vitest";
import { barcodeKey, lastingBarcode, readBarcode } from "./barcode";

const GS = "\x1d";
const EAN = "4006381333931";
const GTIN = `0${EAN}`;
const BY_MEASURE = "94006381333934";
const SSCC = "340063810000000018";

/** What the text may be besides itself. */
const meaningsOf = (text) => readBarcode(text).filter(({ key }) => /^\d{14}$/.test(key) && key !== barcodeKey(text));

describe("a GS1 form of a GTIN", () => {
  it.each([
    `01${GTIN}`,
    `]C101${GTIN}`,
    `]E0${EAN}`,
    `]d201${GTIN}1727013110LOT7${GS}21S-1`,
    `]Q3${GS}01${GTIN}10LOT7${GS}`,
    `01${GTIN}1727013110LOT721S-1`,
    `01${GTIN}17000000`,
    `01${GTIN}7003270131120091ours`,
    `01${GTIN}3012`,
    `1727013101${GTIN}`,
    `00${SSCC}01${GTIN}`,
    `10LOT7${GS}01${GTIN}`,
    `91ours${GS}01${GTIN}`,
    `10LOT0101${GTIN}17270131`,
    `21123456789001${GTIN}`,
    `(01)${GTIN}(17)270131(10)A(12)B`,
    `(10) LOT7 (01) ${GTIN}`,
    `https://id.gs1.org/01/${GTIN}`,
    `]Q1https://example.com/shop/01/${GTIN}/10/LOT%2F7/21/1?17=270131`,
    `HTTPS://EXAMPLE.COM/01/${EAN}`,
    `http://example.com/gtin/${EAN}#top`,
  ])("%j is one unit of it, and is stored as the EAN", (text) => {
    expect(readBarcode(text)[0]).toEqual({ key: barcodeKey(text) });
    expect(meaningsOf(text)).toEqual([{ key: GTIN }]);
    expect(lastingBarcode(text)).toBe(EAN);
  });

  it.each([
    [`02${GTIN}3712`, GTIN, 12],
    [`(02)${GTIN}(37)120000(10)1`, GTIN, 120_000],
    [`]C100${SSCC}02${GTIN}370024${GS}101012`, GTIN, 24],
    [`02${GTIN}371210LOT7`, GTIN, 12],
    [`02${GTIN}3712104567`, GTIN, 12],
    [`02${GTIN}372415270131`, GTIN, 24],
    [`02${GTIN}1527013110LOT73748`, GTIN, 48],
    [`https://example.com/00/${SSCC}?02=${GTIN}&37=6`, GTIN, 6],
    [`01${BY_MEASURE}3008`, BY_MEASURE, 8],
    [`https://example.com/01/${BY_MEASURE}?30=8`, BY_MEASURE, 8],
    [`01${BY_MEASURE}10L3103001250`, BY_MEASURE, undefined],
  ])("%j states its count", (text, key, units) => {
    expect(meaningsOf(text)).toEqual([{ key, units }]);
    expect(barcodeKey(lastingBarcode(text))).toBe(key);
  });

  it.each([
    ["no count", `02${GTIN}10LOT`],
    ["a count of 0", `02${GTIN}370`],
    ["12 of lot 10AB, or 1,210 of lot AB", `02${GTIN}37121010AB`],
  ])("a box with %s is not taken for a unit", (_, text) => {
    expect(meaningsOf(text)).toEqual([]);
    expect(lastingBarcode(text)).toBe(text);
  });

  it("never gives a wrong count when the separator after it is lost", () => {
    let read = 0;
    for (let units = 1; units <= 2_000; units++) {
      const [found] = meaningsOf(`02${GTIN}37${units}10${(units * 7_919) % 100_000}`);
      if (found) expect(found.units).toBe(units);
      if (found) read++;
    }
    expect(read).toBeGreaterThan(1_800);
  });

  it.each([
    ["00036000291452", "036000291452"],
    ["00000096385074", "96385074"],
    ["14006381333938", "14006381333938"],
  ])("%s is stored as %s", (gtin, stored) => {
    expect(lastingBarcode(`(01)${gtin}(21)1`)).toBe(stored);
  });
});

it("finds a GS1 code that was stored whole, as a scanner sent it, before its GTIN", () => {
  expect(readBarcode(`(01)${GTIN}(10)A`).slice(1)).toEqual([{ key: `01${GTIN}10a` }, { key: GTIN }]);
});

it.each([
  ["04252614", "042100005264"],
  ["01234531", "012300000451"],
  ["01234543", "012340000053"],
  ["01234565", "012345000065"],
  ["11234562", "112345000062"],
])("the UPC-E %s and the UPC-A %s find each other", (short, long) => {
  expect(readBarcode(short)).toEqual([{ key: barcodeKey(short) }, { key: barcodeKey(long) }]);
  expect(readBarcode(`0${long}`)).toEqual([{ key: barcodeKey(long) }, { key: barcodeKey(short) }]);
  expect(meaningsOf(`0100${long}10A`)).toEqual([{ key: barcodeKey(long) }, { key: barcodeKey(short) }]);
});

it.each([
  "MUG-BLUE",
  EAN,
  "036000291452",
  "96385074",
  "04252615",
  "425261",
  "0425261",
  "0104006381333932",
  `01${GTIN}-XL`,
  `X01${GTIN}`,
  `00${SSCC}`,
  "https://example.com/2027/01/12345678",
  "10".repeat(250),
])("%s is only itself", (text) => {
  expect(readBarcode(text)).toEqual([{ key: barcodeKey(text) }]);
  expect(lastingBarcode(text)).toBe(text);
});
