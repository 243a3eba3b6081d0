import { barcodeKey } from "../../stock/codes/barcode";
import { codeProblem } from "../../stock/codes/codes";
import type { ImportRow, RowProblem } from "../../stock/imports";
import { skuKey } from "../../stock/records/sku";
import { leadingWithin } from "../../util/leading-within";
import { sumOf } from "../../util/sum-of";
import { inBatches } from "../pace";
import { type FileRow, NO_STOCK } from "../read/file-row";
import { barcodesIn } from "../read/row-details";
import { hasHandle } from "../read/row-names";
import { type FileBundle, type FileSkus, findNameable } from "./match-parts";
import { type BundleLookUps, dependsOnOtherRow, hasPartsCell, partsCellsOf, planBundle } from "./plan-bundle";
import { leftOutRow, type PlanRules, planSku, type SkuRows } from "./plan-sku";
import { type Catalogue, type KnownProduct, LOOK_UP_SIZE } from "./shop-catalogue";

/** A SKU may have a count for each of 200 locations. */
const PLANNED_AT_ONCE = 2_000;
/** A Parts cell is read in many ways, and orders wait meanwhile. */
const PARTS_CHARACTERS_AT_ONCE = 4_000;
/** Each settles one more level of rows that name each other as parts. The last takes all that are left. */
const PARTS_ROUNDS = 4;
const WITHOUT_SKU: RowProblem["kind"][] = [
  ...NO_STOCK,
  "no_sku",
  "which_sku",
  "changed_code",
  "changed_codes",
  "case_barcode",
  "ruined_code",
  "unprintable_code",
  "long_code",
];

/**
 * Decides what each row would do to the shop. Changes nothing. Rows with parts come last, so that the SKUs which the
 * file makes are there when they are applied.
 */
export async function planImport(
  rows: FileRow[],
  fileRules: Omit<PlanRules, "owners">,
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<ImportRow[]> {
  const rules: PlanRules = { ...fileRules, owners: new Map() };
  const planned: ImportRow[] = [];
  const homes = new Map<string, KnownProduct>();
  const homeless: { row: ImportRow; family: string }[] = [];

  const all = await groupBySku(rows);
  const hasParts = (group: SkuRows): boolean => group.some(hasPartsCell) && !isLoose(group[0]);
  const [plain, withParts] = [all.filter((group) => !hasParts(group)), all.filter(hasParts)];
  const fileBundles = new Map(withParts.map((group): [SkuRows, FileBundle] => [group, {}]));

  /** Given `later`, it leaves there the groups that depend on another. */
  async function planGroups(groups: SkuRows[], lookUps?: BundleLookUps, later?: SkuRows[]): Promise<void> {
    await checkWanted();
    const known = await catalogue.findSkus(groups.map(([first]) => first.key));
    const barcodes = groups.flat().flatMap(({ details }) => barcodesIn(details?.barcode).map(barcodeKey));
    for (const [key, { code }] of await catalogue.findOwners(barcodes)) rules.owners.set(key, code);
    for (const group of groups) {
      const [first] = group;
      const { key, problem } = first;
      const family = first.family || `sku:${key}`;
      const sku = known.get(key);
      if (lookUps && later && dependsOnOtherRow(group, sku, lookUps)) {
        later.push(group);
        continue;
      }
      const asBundle = fileBundles.get(group);
      if (sku && !homes.has(family)) homes.set(family, { id: sku.productId, name: sku.productName });
      for (const row of problem && isLoose(first)
        ? [leftOutRow(first, sku, problem, rules)]
        : lookUps || sku?.parts
          ? planBundle(group, sku, rules, lookUps)
          : planSku(group, sku, rules)) {
        planned.push(row);
        if (asBundle) asBundle.planned ??= row;
        if (row.outcome === "created" && !sku) homeless.push({ row, family });
      }
    }
  }

  for (const groups of slicesOf(plain, PLANNED_AT_ONCE, countsIn)) await planGroups(groups);
  const inFile = await skusOfFile(withParts.length > 0 ? planned : [], fileBundles);
  const uses = withParts.length > 0 ? await catalogue.countBundlesByPart() : new Map<string, number>();
  for (let round = 1, left = withParts; left.length > 0; round++) {
    const later: SkuRows[] = [];
    for (const groups of slicesOf(left, PARTS_CHARACTERS_AT_ONCE, (group) => partsCellsOf(group).join().length)) {
      const find = await findNameable(groups.flatMap(partsCellsOf), inFile, catalogue);
      const bundles = await catalogue.findBundlesOf(groups.map(([first]) => first.key));
      await planGroups(
        groups,
        { find, uses, bundleOf: (key) => bundles.get(key)?.[0]?.code },
        round < PARTS_ROUNDS ? later : undefined,
      );
    }
    left = later;
  }
  await placeInProducts(homeless, homes, catalogue);
  await markLookalikes(homeless, catalogue);
  return planned;
}

function* slicesOf(all: SkuRows[], most: number, weightOf: (group: SkuRows) => number): Generator<SkuRows[]> {
  for (let done = 0; done < all.length; ) {
    const groups = leadingWithin(all.slice(done, done + LOOK_UP_SIZE), most, weightOf);
    done += groups.length;
    yield groups;
  }
}

async function skusOfFile(planned: ImportRow[], bundles: Map<SkuRows, FileBundle>): Promise<FileSkus> {
  const rows = new Map<string, ImportRow>();
  for await (const batch of inBatches(planned)) {
    for (const row of batch) {
      const isNoSku = row.problem && row.problem.kind !== "blank" && NO_STOCK.includes(row.problem.kind);
      for (const code of isNoSku ? [] : [row.sku, row.newCode ?? row.sku].map(skuKey))
        if (!row.problem || !rows.has(code)) rows.set(code, row);
    }
  }
  const keys = new Map([...bundles].map(([[{ key }], bundle]) => [key, bundle]));
  const codes = new Map([...bundles].map(([[{ sku }], bundle]) => [skuKey(sku), bundle]));
  return { rows, bundles: { keys, codes } };
}

/** It takes a look at every SKU of the shop. A file with more new codes than one look-up holds means them. */
async function markLookalikes(created: { row: ImportRow }[], catalogue: Catalogue): Promise<void> {
  if (created.length === 0 || created.length > LOOK_UP_SIZE) return;
  const codes = await catalogue.findLookalikes(created.map(({ row }) => skuKey(row.sku)));
  for (const { row } of created) row.looksLike = codes.get(skuKey(row.sku));
}

function countsIn(group: SkuRows): number {
  return sumOf(group, ({ parts }) => parts?.length ?? 1);
}

/** It says nothing about a SKU. */
function isLoose({ problem, details, sku }: FileRow): boolean {
  if (problem?.kind === "blank" && details) return codeProblem(`'${sku}`) !== undefined;
  return problem !== undefined && WITHOUT_SKU.includes(problem.kind);
}

async function groupBySku(rows: FileRow[]): Promise<SkuRows[]> {
  const groups = new Map<string | FileRow, SkuRows>();
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      const key = isLoose(row) ? row : row.key;
      const group = groups.get(key);
      if (group) group.push(row);
      else groups.set(key, [row]);
    }
  }
  return [...groups.values()];
}

/** A new SKU joins its siblings in the file, or else the shop's product of the same name, or else a new one. */
async function placeInProducts(
  homeless: { row: ImportRow; family: string }[],
  homes: Map<string, KnownProduct>,
  catalogue: Catalogue,
): Promise<void> {
  // Two handles are two products, even under one title.
  const taken = new Set<string>();
  for (const product of homes.values()) taken.add(product.id);
  const nameOf = (row: ImportRow): string => row.product || row.sku;

  for await (const batch of inBatches(homeless, LOOK_UP_SIZE)) {
    const names = new Set(batch.filter(({ family }) => !homes.has(family)).map(({ row }) => nameOf(row)));
    const found = names.size > 0 ? await catalogue.findProducts([...names]) : [];
    const byName = new Map(found.map((product) => [skuKey(product.name), product]));
    for (const { row, family } of batch) {
      let home = homes.get(family);
      if (!home) {
        const namesake = byName.get(skuKey(nameOf(row)));
        const isFree = namesake && !(hasHandle(family) && taken.has(namesake.id));
        home = isFree ? namesake : { id: catalogue.newProductId(), name: nameOf(row) };
        homes.set(family, home);
        taken.add(home.id);
      }
      row.productId = home.id;
      row.product = home.name;
    }
  }
}
