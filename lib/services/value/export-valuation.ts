import { findCurrency } from "../../db/queries/shops";
import type { Caller } from "../../engine/types";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import type { FileFormat } from "../../stock/imports";
import { plainAmount } from "../../stock/numbers/decimal";
import type { Result } from "../../stock/results";
import { leadingWithin } from "../../util/leading-within";
import type { Context } from "../context";
import { readReport, type ValuationFilter, valueSkus } from "./read-valuation";

const BATCH_ROWS = 500;
const WIDTHS = { sku: 24, name: 40, location: 20, units: 12, unitCost: 16, value: 18 };

interface ExportValuation extends ValuationFilter {
  format: FileFormat;
  /** The viewer's, which names the file. */
  day?: string;
  header(name: keyof typeof WIDTHS, currency: string): string;
  nameLocation(id: string): string;
  /** The first two cells of the last row. */
  total(skusWithoutCost: number): [string, string];
}

/** A row for each SKU and location, and then their total. */
export async function exportValuation(
  context: Context,
  caller: Caller,
  { at, location, format, day, header, nameLocation, total }: ExportValuation,
): Promise<Result<{ download: Download }>> {
  const { db } = context;
  const sums = await readReport(context, caller, location, at === undefined ? undefined : Date.parse(at));
  if (!sums.ok) return sums;
  const { all, locations } = sums;
  const currency = await findCurrency(db, caller.shop.id);
  const last: Cell[] = [...total(sums.skusWithoutCost), null, sums.units, null, { decimal: plainAmount(sums.total) }];
  const money = (amount: string | null): Cell => amount && { decimal: plainAmount(amount) };

  async function* batches(): AsyncGenerator<Cell[][]> {
    for (let first = 0; first < all.length; ) {
      const some = leadingWithin(all.slice(first, first + BATCH_ROWS), BATCH_ROWS, ({ levels }) => levels.length / 2);
      first += some.length;
      yield (await valueSkus(db, caller.shop.id, { all: some, locations })).flatMap(({ sku, name, unitCost, levels }) =>
        levels.map((level) => [
          { exact: sku },
          name,
          nameLocation(level.location),
          level.units,
          money(unitCost),
          money(level.value),
        ]),
      );
    }
    yield [last];
  }
  const columns = columnsOf(WIDTHS, (name) => header(name, currency));
  const download = writeTable({ name: "value", columns, batches: batches() }, format);
  return { ok: true, download: day ? { ...download, fileName: `value-${day}.${format}` } : download };
}
