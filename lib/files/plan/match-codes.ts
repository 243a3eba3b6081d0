// Gives a row the key of the SKU that it means, and that SKU's code where the file does not spell one.
import { barcodeKey } from "../../stock/codes/barcode";
import { asSeen, codeProblem } from "../../stock/codes/codes";
import type { RowProblem } from "../../stock/imports";
import { skuKey } from "../../stock/records/sku";
import { inBatches } from "../pace";
import type { FileRow } from "../read/file-row";
import { barcodesIn } from "../read/row-details";
import { hasHandle } from "../read/row-names";
import { type Catalogue, LOOK_UP_SIZE, type SkuNames } from "./shop-catalogue";

const CODES_NAMED = 5;
/** Of a name that may end with its variant's. */
const VARIANT_WORDS = 3;
const WORD_BREAK = /[\s\-–—/|,;:()，（）]+/g;

type Coded = Pick<SkuNames, "key" | "code">;
type Names = Pick<FileRow, "product" | "variant">;

export async function matchCodes(
  rows: FileRow[],
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<void> {
  await matchOddCodes(rows, catalogue);
  await matchAliases(rows, catalogue, checkWanted);
  await matchStandInCodes(rows, catalogue, checkWanted);
}

async function matchAliases(rows: FileRow[], catalogue: Catalogue, checkWanted: () => Promise<void>): Promise<void> {
  for await (const batch of inBatches((await catalogue.hasOtherCodes()) ? rows : [], LOOK_UP_SIZE)) {
    await checkWanted();
    const coded = batch.filter(({ sku }) => !codeProblem(`'${sku}`));
    const keyOf = await catalogue.findKeys(coded.map(({ sku }) => sku));
    for (const row of coded) row.key = keyOf(row.sku);
  }
}

/** A stored code with an invisible character is meant by that spelling, and by its look unless another SKU has that. */
async function matchOddCodes(rows: FileRow[], catalogue: Catalogue): Promise<void> {
  const asWritten = new Map<string, string>();
  const byLook = new Map<string, string>();
  for await (const codes of inBatches(await catalogue.findOddCodes(), LOOK_UP_SIZE)) {
    const keyOf = await catalogue.findKeys(codes.map(asSeen));
    const plain = await catalogue.findSkus(codes.map(asSeen).map(keyOf));
    for (const code of codes) {
      asWritten.set(skuKey(code), code);
      if (!plain.has(keyOf(asSeen(code)))) byLook.set(skuKey(asSeen(code)), code);
    }
  }
  for await (const batch of inBatches(asWritten.size > 0 ? rows : [])) {
    for (const row of batch) {
      const sku = asWritten.get(skuKey(row.written ?? "")) ?? byLook.get(row.key);
      if (sku) Object.assign(row, { sku, key: skuKey(sku) });
    }
  }
}

function hasStandInCode({ codeNote }: FileRow): boolean {
  return codeNote === "made" || codeNote === "barcode";
}

/** A code that is made, or is a barcode, is for a new SKU only. The shop may have the goods under another. */
async function matchStandInCodes(
  rows: FileRow[],
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<void> {
  const codeless = rows.filter(hasStandInCode);
  if (codeless.length === 0) return;
  const familyOfKey = new Map<string, string>();
  const codeOfNames = new Map<string, Coded>();
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      familyOfKey.set(row.key, row.family);
      if (!hasStandInCode(row) && !row.problem && !row.isUntitled)
        codeOfNames.set(namesOf(row), { code: row.sku, key: row.key });
    }
  }
  /** Two barcodes, or two handles, are two things even under one name. */
  function isOfAnother(row: FileRow, { key, code, hasBarcodes }: SkuNames): boolean {
    if (row.codeNote === "barcode") return hasBarcodes || familyOfKey.has(key) || /^\d{8,14}$/.test(code);
    const family = familyOfKey.get(key) ?? row.family;
    return hasHandle(family) && family !== row.family;
  }

  const products = new Map<string, Variants>();
  const isShopEmpty = await catalogue.isEmpty();
  const namesakesBy = (names: Names): SkuNames[] => namesakesOf(names, products.get(skuKey(names.product)));
  for await (const batch of inBatches(codeless, LOOK_UP_SIZE)) {
    await checkWanted();
    const known = await catalogue.findSkus(batch.map(({ key }) => key));
    const unknown = batch.filter(({ key }) => !known.has(key));
    const owners = await catalogue.findOwners(unknown.flatMap(barcodeKeysOf));
    await loadVariants(unknown, products, catalogue);
    const unnamed = isShopEmpty ? [] : unknown.filter((row) => namesakesBy(row).length === 0);
    const readings = new Map(unnamed.map((row) => [row, otherReadingsOf(row)]));
    await loadVariants([...readings.values()].flat(), products, catalogue);
    for (const row of unknown) {
      const found = barcodeKeysOf(row).flatMap((key) => owners.get(key) ?? []);
      const owner = found.find(({ units }) => units === 1) ?? found[0];
      const namesakes = (readings.get(row) ?? [row]).flatMap(namesakesBy).filter((sku) => !isOfAnother(row, sku));
      const named = namesakes[0] ?? codeOfNames.get(namesOf(row));
      if (owner && owner.units > 1) refuse(row, { kind: "case_barcode", text: owner.code, units: owner.units });
      else if (owner) recode(row, owner, "by_barcode");
      else if (namesakes.length > 1)
        refuse(row, { kind: "which_sku", text: namesakes.map(({ code }) => code).join(", ") });
      else if (named) recode(row, named, "by_names");
    }
  }
}

function recode(row: FileRow, { code: sku, key }: Coded, codeNote: FileRow["codeNote"]): void {
  Object.assign(row, { sku, key, codeNote });
}

/** Without its stand-in code, which would make the second SKU if the refused row were imported again. */
function refuse(row: FileRow, problem: RowProblem): void {
  recode(row, { code: "", key: "" }, undefined);
  if (row.problem?.kind !== "blank" && row.problem?.kind !== "parent") row.problem = problem;
}

function barcodeKeysOf({ codeNote, sku, details }: FileRow): string[] {
  return [...(codeNote === "barcode" ? [sku] : []), ...barcodesIn(details?.barcode)].map(barcodeKey);
}

function namesOf({ family, variant, key }: FileRow): string {
  return family ? `${family}\n${variantKey(variant)}` : key;
}

/** One system has "Bowl - Small" for a name where another has the product "Bowl" and its variant "Small". */
function otherReadingsOf({ product, variant }: Names): Names[] {
  if (variant) return [" ", " - "].map((mark) => ({ product: product + mark + variant, variant: "" }));
  return [...product.matchAll(WORD_BREAK)]
    .map(({ index }) => ({ product: product.slice(0, index), variant: wordsOf(product.slice(index)) }))
    .filter((names) => names.variant)
    .slice(-VARIANT_WORDS);
}

function wordsOf(name: string): string {
  return name.replace(WORD_BREAK, " ").trim();
}

/** `Colour=Red|Size=S` is `S / red`. The words of one option keep their order. */
function variantKey(name: string): string {
  const options = skuKey(name).split(/\s*[|,;，]\s*|\s*\/\s*|\s+-\s+/);
  return options
    .map((option) => option.replace(/^[^=:：]*[=:：]\s*/, ""))
    .sort()
    .join("/");
}

/** A few SKUs of the products of one name: by `variantKey`, with and without the marks between options, and of them all. */
interface Variants {
  byName: Map<string, SkuNames[]>;
  any: SkuNames[];
}

async function loadVariants(rows: Names[], products: Map<string, Variants>, catalogue: Catalogue): Promise<void> {
  const names = [...new Set(rows.map(({ product }) => product))].filter((name) => name && !products.has(skuKey(name)));
  const fresh = new Map(names.map((name): [string, Variants] => [skuKey(name), { byName: new Map(), any: [] }]));
  for await (const batch of inBatches(await catalogue.findSkusOfProducts(names))) {
    for (const sku of batch) {
      const variants = fresh.get(skuKey(sku.productName));
      if (!variants) continue;
      const lists = [...new Set([sku.name, wordsOf(sku.name)].map(variantKey))].map((key) => {
        const namesakes = variants.byName.get(key) ?? [];
        variants.byName.set(key, namesakes);
        return namesakes;
      });
      for (const list of [...lists, variants.any]) if (list.length < CODES_NAMED) list.push(sku);
    }
  }
  for (const [key, variants] of fresh) products.set(key, variants);
}

/** A row that names no variant may mean any. An archived SKU is meant only where no other is. */
function namesakesOf({ variant }: Names, variants: Variants | undefined): SkuNames[] {
  const found = variants?.byName.get(variantKey(variant)) ?? (variant === "" ? variants?.any : undefined) ?? [];
  const active = found.filter(({ archived }) => !archived);
  return active.length > 0 ? active : found;
}
