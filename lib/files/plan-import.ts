import type { ImportRow, Outcome, RowProblem } from "../stock/imports";
import { MAX_QUANTITY } from "../stock/limits";
import { skuKey } from "../stock/sku";
import { inBatches } from "./pace";
import type { FileRow } from "./read-stock-file";

export interface KnownSku {
  name: string;
  productId: string;
  productName: string;
  actual: number;
  available: number;
  archived: boolean;
}

export interface Product {
  id: string;
  name: string;
}

/** What planning needs to know of a shop. Each call names at most 1,000 things. */
export interface Catalogue {
  findSkus(keys: string[]): Promise<Map<string, KnownSku>>;
  findProducts(names: string[]): Promise<Product[]>;
  newProductId(): string;
}

/** The rows of one SKU, or one row that names no usable SKU. */
type Group = [FileRow, ...FileRow[]];

const LOOK_UP_SIZE = 500;
const SKIPPED: RowProblem["kind"][] = ["blank", "total", "archived", "left_differs"];
const WITHOUT_SKU: RowProblem["kind"][] = ["blank", "total", "no_sku", "ruined_code", "unprintable_code", "long_code"];

/** Decides what each row would do to the shop. Changes nothing. */
export async function planImport(rows: FileRow[], catalogue: Catalogue): Promise<ImportRow[]> {
  const planned: ImportRow[] = [];
  const homes = new Map<string, Product>();
  const homeless: { row: ImportRow; family: string }[] = [];

  for await (const groups of inBatches(await groupBySku(rows), LOOK_UP_SIZE)) {
    const known = await catalogue.findSkus(groups.map(([first]) => first.key));
    for (const group of groups) {
      const { key } = group[0];
      const family = group[0].family || `sku:${key}`;
      const sku = known.get(key);
      if (sku && !homes.has(family)) homes.set(family, { id: sku.productId, name: sku.productName });
      for (const row of planGroup(group, sku)) {
        planned.push(row);
        if (row.outcome === "created" && !sku) homeless.push({ row, family });
      }
    }
  }
  await placeInProducts(homeless, homes, catalogue);
  return planned;
}

async function groupBySku(rows: FileRow[]): Promise<Group[]> {
  const groups = new Map<string | FileRow, Group>();
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      const key = row.problem && WITHOUT_SKU.includes(row.problem.kind) ? row : row.key;
      const group = groups.get(key);
      if (group) group.push(row);
      else groups.set(key, [row]);
    }
  }
  return [...groups.values()];
}

function planGroup(group: Group, sku: KnownSku | undefined): ImportRow[] {
  const [first] = group;
  const leaveOut = (problemOf: (row: FileRow) => RowProblem): ImportRow[] =>
    group.map((row) => {
      const problem = problemOf(row);
      return plannedRow(row, sku, SKIPPED.includes(problem.kind) ? "skipped" : "refused", problem);
    });

  const twins = findTwins(group);
  if (twins) return leaveOut((row) => ({ kind: "twice", otherRow: twins[row === twins[0] ? 1 : 0].row }));
  const faulty = group.find((row) => row.problem);
  if (faulty) return leaveOut((row) => row.problem ?? { kind: "other_row_refused", otherRow: faulty.row });

  // A location without a new count keeps its current one.
  const count = group.reduce((sum, row) => sum + (row.count ?? row.currentCount ?? 0), 0);
  const isCounted = group.some((row) => row.count !== null);
  const expected = group.some((row) => row.currentCount !== null)
    ? group.reduce((sum, row) => sum + (row.currentCount ?? 0), 0)
    : undefined;
  const problem = countProblem(sku, count, isCounted, expected);
  if (problem) return leaveOut(() => problem);

  const outcome = !sku || sku.archived ? "created" : count === sku.actual ? "unchanged" : "changed";
  const row = plannedRow(first, sku, outcome);
  if (isCounted || !sku) row.after = count;
  if (sku?.archived) Object.assign(row, { productId: sku.productId, restored: true });
  if (group.length > 1) {
    const otherRows = group.slice(1).map((other) => other.row);
    Object.assign(row, { otherRows, location: "", current: String(expected ?? ""), quantity: String(count) });
  }
  return [row];
}

function findTwins(group: Group): [FileRow, FileRow] | undefined {
  if (group.length === 1) return undefined;
  const byLocation = new Map<string, FileRow>();
  for (const row of group) {
    const twin = byLocation.get(skuKey(row.location));
    if (twin) return [twin, row];
    byLocation.set(skuKey(row.location), row);
  }
  return undefined;
}

function countProblem(
  sku: KnownSku | undefined,
  count: number,
  isCounted: boolean,
  expected: number | undefined,
): RowProblem | undefined {
  if (count > MAX_QUANTITY) return { kind: "too_big", max: MAX_QUANTITY };
  if (!sku) return undefined;
  // Other systems go on listing what is discontinued, at 0.
  if (sku.archived) return isCounted && count > 0 ? undefined : { kind: "archived" };
  const { actual, available } = sku;
  // First, so that a file that was partly applied can be sent again.
  if (count === actual) return undefined;
  if (expected !== undefined && expected !== actual) {
    return { kind: isCounted ? "current_differs" : "left_differs", expected, actual };
  }
  return count < actual - available
    ? { kind: "below_pending", requested: count, pending: actual - available }
    : undefined;
}

/** A SKU that the shop has keeps its names: an import is a stock-take, and renames nothing. */
function plannedRow(fileRow: FileRow, known: KnownSku | undefined, outcome: Outcome, problem?: RowProblem): ImportRow {
  const { row, sku, location, current, quantity } = fileRow;
  const product = known?.productName ?? fileRow.product;
  const variant = known?.name ?? fileRow.variant;
  return { row, sku, product, variant, location, current, quantity, outcome, before: known?.actual, problem };
}

/** A new SKU joins its siblings in the file, or else the shop's product of the same name, or else a new one. */
async function placeInProducts(
  homeless: { row: ImportRow; family: string }[],
  homes: Map<string, Product>,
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
        const isFree = namesake && !(family.startsWith("handle:") && taken.has(namesake.id));
        home = isFree ? namesake : { id: catalogue.newProductId(), name: nameOf(row) };
        homes.set(family, home);
        taken.add(home.id);
      }
      row.productId = home.id;
      row.product = home.name;
    }
  }
}
