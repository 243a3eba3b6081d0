import { findCurrency } from "../../db/shops";
import type { Caller } from "../../engine/types";
import { type Cell, columnsOf, type Download, writeTable } from "../../files/write-table";
import { plainAmount } from "../../stock/decimal";
import type { FileFormat } from "../../stock/imports";
import type { Result } from "../../stock/results";
import { inChunks } from "../../util/in-chunks";
import type { Context } from "../context";
import { readHoldings } from "./holdings";
import { sumUp, type ValuationFilter, valueSkus } from "./read-valuation";

const BATCH_SKUS = 500;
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
  const read = await readHoldings(context, caller, at === undefined ? undefined : Date.parse(at));
  if (!read.ok) return read;
  const [sums, currency] = await Promise.all([sumUp(read.all, location), findCurrency(db, caller.shop.id)]);
  const money = (amount: string | null): Cell => amount && { decimal: plainAmount(amount) };

  async function* batches(): AsyncGenerator<Cell[][]> {
    for (const holdings of inChunks(sums.listed, BATCH_SKUS)) {
      yield (await valueSkus(db, caller.shop.id, holdings)).flatMap(({ sku, name, unitCost, levels }) =>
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
    yield [[...total(sums.skusWithoutCost), null, sums.units, null, money(sums.total)]];
  }
  const columns = columnsOf(WIDTHS, (name) => header(name, currency));
  const download = writeTable({ name: "value", columns, batches: batches() }, format);
  return { ok: true, download: day ? { ...download, fileName: `value-${day}.${format}` } : download };
}
