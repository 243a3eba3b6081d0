import { z } from "zod";
import { findCurrency } from "../../db/queries/shops";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { OfFormat } from "../../stock/imports";
import { plainAmount } from "../../stock/numbers/decimal";
import { REASONS } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { FIGURES, type Figure, type Figures } from "../../stock/views/movements";
import { inChunks } from "../../util/in-chunks";
import { type Downloader, defineDownload } from "../use-case";
import { describeTallies, PeriodFilter, periodOf, summarise } from "./read-movements";

const BATCH_ROWS = 500;
const Day = z.iso.date().optional();

/** A row for each SKU, and then their total. The days are the viewer's, and name the file. */
export const exportMovements = defineDownload(
  { input: PeriodFilter.extend({ ...OfFormat.shape, firstDay: Day, lastDay: Day }), role: "viewer" },
  async (
    context,
    caller: Downloader,
    { format, firstDay, lastDay, ...filter },
  ): Promise<Result<{ download: Download }>> => {
    const { t, shop } = caller;
    const period = periodOf(filter);
    if (!period.ok) return period;
    const summary = await summarise(context, caller, period);
    if (!summary.ok) return summary;
    const { all, totals, skusWithoutCost } = summary;
    const db = context.dbOf(shop);
    const currency = await findCurrency(db, shop.id);
    const reasons = REASONS.filter((reason) => all.some((tally) => tally.hasLost(reason)));

    const cellsOf = (figures: Figures): Cell[] => {
      const none = { units: 0, value: figures.closing.value && "0.0000" };
      const losses = reasons.map((reason) => figures.lostByReason.find((each) => each.reason === reason) ?? none);
      return [...FIGURES.map((name) => figures[name]), ...losses].flatMap(({ units, value }: Figure) => [
        units,
        value && { decimal: plainAmount(value) },
      ]);
    };
    async function* batches(): AsyncGenerator<Cell[][]> {
      for (const some of inChunks(all, BATCH_ROWS))
        yield (await describeTallies(db, shop.id, some)).map((item) => [
          { exact: item.sku },
          item.name,
          ...cellsOf(item),
        ]);
      const leftOut = skusWithoutCost > 0 ? t("value.leftOut", { count: skusWithoutCost }) : "";
      yield [[t("value.total"), leftOut, ...cellsOf(totals)]];
    }
    const names = [
      ...FIGURES.map((name) => t(`value.figure.${name}`)),
      ...reasons.map((reason) => t("value.monthEnd.lostFor", { reason: t(`stock.reason.${reason}`) })),
    ];
    const columns = [
      ...columnsOf({ sku: 24, name: 40 }, (name) => t(`value.header.${name}`)),
      ...names.flatMap((figure) => [
        { header: t("value.header.figureUnits", { figure }), width: 20 },
        { header: t("value.header.figureValue", { figure, currency }), width: 22 },
      ]),
    ];
    const download = writeTable({ name: "month-end", columns, batches: batches() }, format);
    const fileName = firstDay && lastDay ? `month-end-${firstDay}-to-${lastDay}.${format}` : download.fileName;
    return { ok: true, download: { ...download, fileName } };
  },
);
