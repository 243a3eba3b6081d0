// A product's own row repeats the units of its variants' rows, and would double them.
import type { ReadOptions } from "../../stock/imports/options";
import { inBatches } from "../pace";
import type { FileRow } from "./file-row";
import type { FoundTable } from "./find-table";
import { headerKey } from "./headers";

/** eBay's row for a whole listing, as `Size=S;M`. */
const SEVERAL_VARIATIONS = /=[^|]*;/;
/** BigCommerce's words for a product whose variants hold the stock. */
const TRACKED_BY_VARIANT = /^(by option|variant)$/i;
const VARIANT_TYPE = /^\s*(sku|variant)$/i;
const TOTAL_SUFFIX = /([ _-]{1,3}(sub)?total| ?[合总小]计)$/i;

/** Marks the parents that a platform's own layout names. Call what it gives for each row of the table in turn. */
export function parentMarker({ layout: { headers }, columns }: FoundTable): (row: FileRow, cells: string[]) => void {
  const keys = headers.map(headerKey);
  const find = (...names: string[]): number => keys.findIndex((key) => names.includes(key));
  const tracking = find("trackinventory", "inventorytracking");
  if (columns.variant.some((at) => keys[at] === "variationdetails")) return ebayMarker(find("itemnumber", "itemid"));
  return tracking >= 0 ? bigCommerceMarker(tracking, find("itemtype", "item")) : () => {};
}

function ebayMarker(listingColumn: number): ReturnType<typeof parentMarker> {
  let first: { row: FileRow; listing: string | undefined } | undefined;
  return (row, cells) => {
    const listing = cells[listingColumn];
    if (SEVERAL_VARIATIONS.test(row.variant)) markParent(row);
    if (!listing || listing !== first?.listing) first = { row, listing };
    // A listing of one variation reads just as that variation does.
    else if (row.variant && row.variant === first.row.variant) markParent(first.row);
  };
}

function bigCommerceMarker(trackingColumn: number, typeColumn: number): ReturnType<typeof parentMarker> {
  let productCost: string | undefined;
  return (row, cells) => {
    if (TRACKED_BY_VARIANT.test(cells[trackingColumn] ?? "")) markParent(row);
    const isVariant = VARIANT_TYPE.test(cells[typeColumn] ?? "");
    if (!isVariant && cells[trackingColumn]) productCost = row.details?.cost;
    // A variant's cost of 0 stands for its product's.
    if (isVariant && (productCost || row.details) && !/[1-9]/.test(row.details?.cost ?? ""))
      row.details = { ...row.details, cost: productCost };
  };
}

function markParent(row: FileRow): void {
  if (row.problem?.kind !== "extra_cells" && row.problem?.kind !== "swallows_rows") row.problem = { kind: "parent" };
}

/** In any other layout, a row that only looks like a parent is refused until the seller says what it is. */
export async function markSumRows(rows: FileRow[], answer: ReadOptions["sumRows"]): Promise<void> {
  if (answer === "count") return;
  const sums: { row: FileRow; parts: number }[] = [];
  let at = -1;
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      at += 1;
      const parts = row.problem ? 0 : partsSummedBy(row, rows, at, 1) || partsSummedBy(row, rows, at, -1);
      if (parts > 0) sums.push({ row, parts });
    }
  }
  // Two like counts are chance, unless the file has other such rows.
  if (sums.every(({ parts }) => parts === 1)) return;
  for (const { row } of sums) row.problem = { kind: answer === "skip" ? "parent" : "sum_of_rows" };
}

/** How many rows below it, or above it, are its variants, if their counts add up to its own. */
function partsSummedBy(parent: FileRow, rows: FileRow[], own: number, step: 1 | -1): number {
  const whole = parent.count ?? parent.currentCount;
  let [parts, sum] = [0, 0];
  for (let at = own + step; whole; at += step) {
    const row = rows[at];
    if (!row || row.problem?.kind === "total" || !isVariantOf(parent, row)) break;
    const count = row.count ?? row.currentCount;
    if (count === null || row.location !== parent.location) continue;
    parts += 1;
    sum += count;
  }
  return sum === whole ? parts : 0;
}

function isVariantOf(parent: FileRow, row: FileRow): boolean {
  const isPlain = ({ variant, isUntitled }: FileRow): boolean => variant === "" && !isUntitled;
  const isSameProduct = parent.family !== "" && row.family === parent.family;
  return (
    (isSameProduct && isPlain(parent) && !isPlain(row)) ||
    continues(parent.key.replace(TOTAL_SUFFIX, ""), row.key) ||
    continues(parent.product.replace(TOTAL_SUFFIX, ""), row.product)
  );
}

/** As `SCARF-R` does `SCARF`, and `S10` does not `S1`. */
function continues(stem: string, text: string): boolean {
  return stem !== "" && text.startsWith(stem) && /[^\p{L}\p{N}]/u.test(text.charAt(stem.length));
}
