import { asSeen } from "../stock/codes";
import type { HeldBack, ImportRow, Outcome, ReadOptions, RowProblem } from "../stock/imports";
import { MAX_QUANTITY } from "../stock/limits";
import { skuKey } from "../stock/sku";
import { inBatches } from "./pace";
import { type FileRow, NO_STOCK, type StockFile } from "./read-stock-file";
import { hasHandle } from "./row-names";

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
  /** The codes that hold an invisible character or an unusual space. */
  findOddCodes(): Promise<string[]>;
  newProductId(): string;
}

/** The rows of one SKU, or one row that names no usable SKU. */
type Group = [FileRow, ...FileRow[]];

type Rules = Pick<ReadOptions, "mode" | "addRepeats"> & Pick<StockFile, "isOwnExport">;

const LOOK_UP_SIZE = 500;
const SKIPPED: RowProblem["kind"][] = [...NO_STOCK, "archived", "left_differs"];
const WITHOUT_SKU: RowProblem["kind"][] = [...NO_STOCK, "no_sku", "ruined_code", "unprintable_code", "long_code"];

/** Decides what each row would do to the shop. Changes nothing. */
export async function planImport(
  rows: FileRow[],
  rules: Rules,
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<ImportRow[]> {
  const planned: ImportRow[] = [];
  const homes = new Map<string, Product>();
  const homeless: { row: ImportRow; family: string }[] = [];

  await matchOddCodes(rows, catalogue);
  for await (const groups of inBatches(await groupBySku(rows), LOOK_UP_SIZE)) {
    await checkWanted();
    const known = await catalogue.findSkus(groups.map(([first]) => first.key));
    for (const group of groups) {
      const { key } = group[0];
      const family = group[0].family || `sku:${key}`;
      const sku = known.get(key);
      if (sku && !homes.has(family)) homes.set(family, { id: sku.productId, name: sku.productName });
      for (const row of planGroup(group, sku, rules)) {
        planned.push(row);
        if (row.outcome === "created" && !sku) homeless.push({ row, family });
      }
    }
  }
  await placeInProducts(homeless, homes, catalogue);
  return planned;
}

/** A stored code with an invisible character is meant by that spelling, and by its look unless another SKU has that. */
async function matchOddCodes(rows: FileRow[], catalogue: Catalogue): Promise<void> {
  const asWritten = new Map<string, string>();
  const byLook = new Map<string, string>();
  for await (const codes of inBatches(await catalogue.findOddCodes(), LOOK_UP_SIZE)) {
    const plain = await catalogue.findSkus(codes.map((code) => skuKey(asSeen(code))));
    for (const code of codes) {
      asWritten.set(skuKey(code), code);
      if (!plain.has(skuKey(asSeen(code)))) byLook.set(skuKey(asSeen(code)), code);
    }
  }
  for await (const batch of inBatches(asWritten.size > 0 ? rows : [])) {
    for (const row of batch) {
      const sku = asWritten.get(skuKey(row.written ?? "")) ?? byLook.get(row.key);
      if (sku) Object.assign(row, { sku, key: skuKey(sku) });
    }
  }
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

function planGroup(group: Group, sku: KnownSku | undefined, rules: Rules): ImportRow[] {
  const [first] = group;
  // Our own export's pending units are these very orders, and its count is the actual whatever became of them.
  if (sku && rules.isOwnExport) for (const row of group) row.heldBack = undefined;
  const leaveOut = (problemOf: (row: FileRow) => RowProblem): ImportRow[] =>
    group.map((row) => {
      const problem = problemOf(row);
      return plannedRow(row, sku, SKIPPED.includes(problem.kind) ? "skipped" : "refused", problem);
    });

  const twins = findTwins(group);
  if (twins && !rules.addRepeats) {
    return leaveOut((row) => ({ kind: "twice", otherRow: twins[row === twins[0] ? 1 : 0].row }));
  }
  const faulty = group.find((row) => row.problem);
  if (faulty) return leaveOut((row) => row.problem ?? { kind: "other_row_refused", otherRow: faulty.row });
  if (!sku && first.codeNote === "list") return leaveOut((row) => ({ kind: "several_codes", text: row.sku }));

  const isAdding = rules.mode === "add";
  const totals = totalsOf(group);
  const pending = sku && !isAdding ? sku.actual - sku.available : 0;
  const takenOff = takeOff(totals.count, totals.heldBack, pending);
  const units = takenOff ? totals.count - takenOff.unavailable - takenOff.committed : totals.count;
  const after = isAdding ? (sku?.actual ?? 0) + units : units;
  const problem = countProblem(sku, totals, units, after);
  if (problem) return leaveOut(() => problem).map((row) => (takenOff ? { ...row, takenOff } : row));

  const outcome = !sku || sku.archived ? "created" : after === sku.actual ? "unchanged" : "changed";
  const row = plannedRow(first, sku, outcome);
  if (outcome !== "unchanged" || (totals.isCounted && !isAdding)) row.after = after;
  if (isAdding) row.by = units;
  if (takenOff) row.takenOff = takenOff;
  if (sku?.archived) Object.assign(row, { productId: sku.productId, restored: true });
  if (group.length > 1) {
    const otherRows = group.slice(1).map((other) => other.row);
    const { count, expected = "", heldBack } = totals;
    Object.assign(row, { otherRows, heldBack, location: "", current: String(expected), quantity: String(count) });
    if (twins) row.hasRepeats = true;
  }
  return [row];
}

interface Totals {
  count: number;
  /** The file gives a new count, and not only a current one. */
  isCounted: boolean;
  /** The current count. */
  expected: number | undefined;
  heldBack: HeldBack | undefined;
}

function totalsOf(group: Group): Totals {
  const sum = (of: (row: FileRow) => number | null | undefined): number =>
    group.reduce((total, row) => total + (of(row) ?? 0), 0);
  return {
    // A location without a new count keeps its current one.
    count: sum((row) => row.count ?? row.currentCount),
    isCounted: group.some((row) => row.count !== null),
    expected: group.some((row) => row.currentCount !== null) ? sum((row) => row.currentCount) : undefined,
    heldBack: group.some((row) => row.heldBack)
      ? { unavailable: sum((row) => row.heldBack?.unavailable), committed: sum((row) => row.heldBack?.committed) }
      : undefined,
  };
}

/** Committed units that are pending here too are off sale already, so they stay in the actual. */
function takeOff(count: number, heldBack: HeldBack | undefined, pending: number): ImportRow["takenOff"] {
  if (!heldBack) return undefined;
  const unavailable = Math.min(heldBack.unavailable, count);
  const committed = Math.max(0, Math.min(heldBack.committed, count - unavailable) - pending);
  return unavailable + committed > 0 ? { count, unavailable, committed } : undefined;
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
  { isCounted, expected, heldBack }: Totals,
  units: number,
  after: number,
): RowProblem | undefined {
  if (after > MAX_QUANTITY) return { kind: "too_big", max: MAX_QUANTITY };
  if (!sku) return undefined;
  // Other systems go on listing what is discontinued, at 0.
  if (sku.archived) return isCounted && units > 0 ? undefined : { kind: "archived" };
  const { actual } = sku;
  const pending = actual - sku.available;
  // First, so that a file that was partly applied can be sent again.
  if (after === actual) return undefined;
  if (expected !== undefined) {
    if (!isCounted) return { kind: "left_differs", expected: after, actual };
    // An earlier import of the current count would have left this much.
    const { unavailable = 0, committed = 0 } = takeOff(Math.max(0, expected), heldBack, pending) ?? {};
    if (actual !== expected && actual !== expected - unavailable - committed) {
      return { kind: "current_differs", expected, actual };
    }
  }
  return after < pending ? { kind: "below_pending", requested: after, pending } : undefined;
}

/** A SKU that the shop has keeps its names: an import is a stock-take, and renames nothing. */
function plannedRow(fileRow: FileRow, known: KnownSku | undefined, outcome: Outcome, problem?: RowProblem): ImportRow {
  const { row, sku, location, current, quantity } = fileRow;
  const product = known?.productName ?? fileRow.product;
  const variant = known?.name ?? fileRow.variant;
  const before = known?.actual;
  const planned: ImportRow = { row, sku, product, variant, location, current, quantity, outcome, before, problem };
  if (fileRow.heldBack) planned.heldBack = fileRow.heldBack;
  if (fileRow.codeNote === "made") planned.isCodeMade = true;
  return planned;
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
