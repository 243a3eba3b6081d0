import { findSku } from "../../db/queries/skus";
import { sampleStock } from "../../db/queries/stock-samples";
import { HOUR_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { StockChartQuery, type StockPoint } from "../../stock/views/sku-history";
import { skuNotFound } from "../catalogue/read-sku";
import { defineRead } from "../use-case";

/** The points reach both ends of the period, but neither before the SKU was created nor past now. */
export const readStockChart = defineRead(
  { input: StockChartQuery, role: "viewer" },
  async (context, { shop }, { code, hours, from, to }): Promise<Result<{ points: StockPoint[] }>> => {
    const db = context.dbOf(shop);
    const sku = await findSku(db, shop.id, code);
    if (!sku) return skuNotFound(code);
    const toMs = Math.min(Date.now(), to ? Date.parse(to) : Number.POSITIVE_INFINITY);
    const fromMs = from ? Date.parse(from) : hours ? toMs - hours * HOUR_MS : 0;
    const samples = await sampleStock(db, sku, fromMs, toMs);
    const points = samples.map((sample) => ({ ...sample, atMs: Math.max(sample.atMs, fromMs) }));
    const last = points.at(-1);
    return { ok: true, points: last ? [...points, { ...last, atMs: toMs }] : [] };
  },
);
