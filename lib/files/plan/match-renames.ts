// A row whose code was corrected reads as a new SKU, which would have the same units a second time. It is known by what
// else it says of a SKU that the file otherwise leaves out. A copied row is not one, since the original is still there.
import { barcodeKey } from "../../stock/codes/barcode";
import { codeProblem } from "../../stock/codes/codes";
import type { ChangedCodes } from "../../stock/imports";
import type { ReadOptions } from "../../stock/imports/options";
import { skuKey } from "../../stock/records/sku";
import { groupBy } from "../../util/group-by";
import { ownerOf, ownerOfKey } from "../export-stamp";
import { inBatches } from "../pace";
import { type FileRow, NO_STOCK } from "../read/file-row";
import type { StockFile } from "../read/read-stock-file";
import { barcodesIn } from "../read/row-details";
import { type Catalogue, LOOK_UP_SIZE } from "./shop-catalogue";

const CODES_NAMED = 3;

interface RenameRules extends Pick<ReadOptions, "mode" | "changedCodes"> {
  isWatched: boolean;
}

/** Marks such rows as renames, or refuses them until the sender has said what they are. */
export async function matchRenames(
  file: StockFile,
  { mode, changedCodes, isWatched }: RenameRules,
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<ChangedCodes | undefined> {
  // A delivery note's new code is the supplier's own.
  if (changedCodes === "create" || (mode === "add" && !file.isOwnExport) || (await catalogue.isEmpty()))
    return undefined;
  const fresh = await findFresh(file, catalogue, checkWanted);
  if (fresh.length === 0) return undefined;
  const formerKeys = await findFormerKeys(file, fresh, catalogue, checkWanted);
  if (formerKeys.size === 0) return undefined;

  // Another system's file has only names and barcodes to show it, which is too little to stop a program's feed.
  const isAsked = isWatched || file.isOwnExport;
  const found: ChangedCodes = { count: 0, named: [], isCreated: !isAsked && !changedCodes };
  const suspects = fresh.filter(({ key }) => formerKeys.has(key));
  for await (const batch of inBatches([...groupBy(suspects, ({ key }) => formerKeys.get(key) ?? "")], LOOK_UP_SIZE)) {
    const known = await catalogue.findSkus(batch.map(([key]) => key));
    for (const [key, rows] of batch) {
      const [text, sku] = [known.get(key)?.code ?? "", rows[0]?.sku ?? ""];
      const isOneCode = rows.every((row) => row.key === rows[0]?.key);
      if (found.count++ < CODES_NAMED) found.named.push([text, sku]);
      for (const row of found.isCreated ? [] : rows) {
        if (changedCodes && isOneCode) Object.assign(row, { key, isRename: true });
        else row.problem = { kind: isOneCode ? "changed_code" : "changed_codes", text };
      }
    }
  }
  return found;
}

function namesSku({ sku, codeNote, problem }: FileRow): boolean {
  const isStock = !problem || problem.kind === "blank" || !NO_STOCK.includes(problem.kind);
  return !codeNote && isStock && problem?.kind !== "ruined_code" && !codeProblem(`'${sku}`);
}

/** The rows of codes that the shop lacks. A file without stamps that has more of them than one look-up holds means them. */
async function findFresh({ rows, isOwnExport }: StockFile, catalogue: Catalogue, checkWanted: () => Promise<void>) {
  const fresh: FileRow[] = [];
  for await (const batch of inBatches(rows, LOOK_UP_SIZE)) {
    await checkWanted();
    const coded = batch.filter(namesSku);
    const known = await catalogue.findTakenKeys([...new Set(coded.map(({ key }) => key))]);
    fresh.push(...coded.filter(({ key }) => !known.has(key)));
    if (!isOwnExport && fresh.length > LOOK_UP_SIZE) return [];
  }
  return fresh;
}

/** By the key of a new code: that of the SKU whose row it seems to be. */
async function findFormerKeys(
  file: StockFile,
  fresh: FileRow[],
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<Map<string, string>> {
  const signs = [
    await keyByStamp(fresh, catalogue, checkWanted),
    ...(fresh.length > LOOK_UP_SIZE
      ? []
      : [await keyByBarcode(fresh, catalogue), await keyByNames(file, fresh, catalogue)]),
  ];
  const meant = new Set(fresh.flatMap((row) => signs.flatMap((keyOf) => keyOf(row) ?? [])));
  // An export has a row for each location, of which the seller may have corrected only one.
  const placeOf = (key: string, { location }: FileRow): string => (file.isOwnExport ? `${key}\n${location}` : key);
  const listed = new Set<string>();
  for await (const batch of inBatches(meant.size > 0 ? file.rows : [])) {
    for (const row of batch) if (meant.has(row.key)) listed.add(placeOf(row.key, row));
  }
  const formerKeys = new Map<string, string>();
  for await (const batch of inBatches(fresh)) {
    for (const row of batch) {
      const former = signs.flatMap((keyOf) => keyOf(row) ?? []).find((key) => !listed.has(placeOf(key, row)));
      if (former !== undefined && !formerKeys.has(row.key)) formerKeys.set(row.key, former);
    }
  }
  return formerKeys;
}

type Sign = (row: FileRow) => string | undefined;

/** A stamp cannot be read back, so each of the shop's keys is tried. */
async function keyByStamp(rows: FileRow[], catalogue: Catalogue, checkWanted: () => Promise<void>): Promise<Sign> {
  const keys = new Map<string, string | undefined>(
    rows.flatMap(({ stamp }) => (stamp ? [[ownerOf(stamp), undefined]] : [])),
  );
  for await (const some of keys.size > 0 ? catalogue.listKeys() : []) {
    await checkWanted();
    for (const key of some) {
      const owner = ownerOfKey(key);
      if (keys.has(owner)) keys.set(owner, key);
    }
  }
  return ({ stamp }) => keys.get(ownerOf(stamp));
}

async function keyByBarcode(rows: FileRow[], catalogue: Catalogue): Promise<Sign> {
  const barcodesOf = ({ details }: FileRow): string[] => barcodesIn(details?.barcode).map(barcodeKey);
  const owners = await catalogue.findOwners(rows.flatMap(barcodesOf));
  return (row) =>
    barcodesOf(row)
      .map((barcode) => owners.get(barcode))
      .find((owner) => owner?.units === 1)?.key;
}

/** Another system may give several SKUs the same names, so there the units must be the same too. */
async function keyByNames({ isOwnExport }: StockFile, rows: FileRow[], catalogue: Catalogue): Promise<Sign> {
  const skus = await catalogue.findSkusOfProducts([...new Set(rows.flatMap(({ product }) => product || []))]);
  const namesakes = groupBy(
    skus.filter(({ archived }) => !archived),
    ({ productName, name }) => skuKey(`${productName}\n${name}`),
  );
  return ({ product, variant, count, currentCount }) => {
    const [sku, other] = namesakes.get(skuKey(`${product}\n${variant}`)) ?? [];
    const hasItsUnits = sku && sku.actual > 0 && (currentCount ?? count) === sku.actual;
    return !other && (isOwnExport || hasItsUnits) ? sku?.key : undefined;
  };
}
