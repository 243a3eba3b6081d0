import { postFile } from "@/components/data/use-read";
import type { SkuLine } from "@/components/inventory/grid/rows";
import type { FindSku } from "@/lib/stock/codes/find-sku";
import { type LineTable, textsOf } from "@/lib/stock/imports/lines";
import type { Result } from "@/lib/stock/results";
import { lookUp } from "./look-up";

export interface List {
  table: LineTable;
  find: FindSku<SkuLine>;
}

/** Several cells or rows, and so not meant for the field that has the focus. */
export function isList(pasted: string): boolean {
  return /[\t\n]/.test(pasted.trim());
}

/** The rows of a paste or a file, and the SKUs that they name. */
export async function readList(
  shopId: number,
  list: string | Blob,
  of: "quantities" | "counts",
): Promise<Result<List>> {
  const table = await postFile(shopId, "lines", { of }, new Blob([list]));
  if (!table.ok) return table;
  const found = await lookUp(shopId, textsOf(table));
  return found.ok ? { ...found, table } : found;
}
