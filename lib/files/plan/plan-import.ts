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
import { leftOutRow, type PlanRules, planSku, type SkuRows } from "./plan-sku";
import { type Catalogue, type KnownProduct, LOOK_UP_SIZE } from "./shop-catalogue";

/** A SKU may have a count for each of 200 locations. */
const PLANNED_AT_ONCE = 2_000;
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

/** Decides what each row would do to the shop. Changes nothing. */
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
  for (let done = 0; done < all.length; ) {
    const groups = leadingWithin(all.slice(done, done + LOOK_UP_SIZE), PLANNED_AT_ONCE, countsIn);
    done += groups.length;
    await checkWanted();
    const known = await catalogue.findSkus(groups.map(([first]) => first.key));
    const barcodes = groups.flat().flatMap(({ details }) => barcodesIn(details?.barcode).map(barcodeKey));
    for (const [key, { code }] of await catalogue.findOwners(barcodes)) rules.owners.set(key, code);
    for (const group of groups) {
      const [first] = group;
      const { key, problem } = first;
      const family = first.family || `sku:${key}`;
      const sku = known.get(key);
      if (sku && !homes.has(family)) homes.set(family, { id: sku.productId, name: sku.productName });
      for (const row of problem && isLoose(first)
        ? [leftOutRow(first, sku, problem, rules)]
        : planSku(group, sku, rules)) {
        planned.push(row);
        if (row.outcome === "created" && !sku) homeless.push({ row, family });
      }
    }
  }
  await placeInProducts(homeless, homes, catalogue);
  await markLookalikes(homeless, catalogue);
  return planned;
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
