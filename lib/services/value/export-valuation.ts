import { z } from "zod";
import { findLocations } from "../../db/queries/locations";
import { findCurrency } from "../../db/queries/shops";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { OfFormat } from "../../stock/imports";
import { plainAmount } from "../../stock/numbers/decimal";
import { nameLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import { IN_TRANSIT } from "../../stock/views/valuation";
import { leadingWithin } from "../../util/leading-within";
import { type Downloader, defineDownload } from "../use-case";
import { readReport, ValuationFilter, valueSkus } from "./read-valuation";

const BATCH_ROWS = 500;
const WIDTHS = { sku: 24, name: 40, location: 20, units: 12, unitCost: 16, value: 18 };

/** A row for each SKU and location, and then their total. `day` is the viewer's, and names the file. */
export const exportValuation = defineDownload(
  { input: ValuationFilter.extend({ ...OfFormat.shape, day: z.iso.date().optional() }), role: "viewer" },
  async (context, caller: Downloader, { at, location, format, day }): Promise<Result<{ download: Download }>> => {
    const db = context.dbOf(caller.shop);
    const { t } = caller;
    const sums = await readReport(context, caller, location, at === undefined ? undefined : Date.parse(at));
    if (!sums.ok) return sums;
    const { all, locations } = sums;
    const currency = await findCurrency(db, caller.shop.id);
    const stored = await findLocations(db, caller.shop.id);
    const leftOut = sums.skusWithoutCost > 0 ? t("value.leftOut", { count: sums.skusWithoutCost }) : "";
    const last: Cell[] = [t("value.total"), leftOut, null, sums.units, null, { decimal: plainAmount(sums.total) }];
    const money = (amount: string | null): Cell => amount && { decimal: plainAmount(amount) };

    async function* batches(): AsyncGenerator<Cell[][]> {
      for (let first = 0; first < all.length; ) {
        const some = leadingWithin(all.slice(first, first + BATCH_ROWS), BATCH_ROWS, ({ levels }) => levels.length / 2);
        first += some.length;
        yield (await valueSkus(db, caller.shop.id, { all: some, locations })).flatMap(
          ({ sku, name, unitCost, levels }) =>
            levels.map((level) => [
              { exact: sku },
              name,
              level.location === IN_TRANSIT ? t("value.inTransit") : nameLocation(t, stored, level.location),
              level.units,
              money(unitCost),
              money(level.value),
            ]),
        );
      }
      yield [last];
    }
    const columns = columnsOf(WIDTHS, (name) => t(`value.header.${name}`, { currency }));
    const download = writeTable({ name: "value", columns, batches: batches() }, format);
    return { ok: true, download: day ? { ...download, fileName: `value-${day}.${format}` } : download };
  },
);
