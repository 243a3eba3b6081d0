import { unitsAt } from "@/lib/stock/records/location";
import type { InventorySku, LiveStock, PlacedStock, ProductTotals } from "@/lib/stock/views/inventory";

/** A SKU as the grid shows it. */
export interface SkuLine {
  sku: InventorySku;
  /** Redis's numbers, or MySQL's where Redis has none. */
  stock: PlacedStock;
  /** Null where Redis does not answer, and undefined where it has lost the SKU. */
  redis: PlacedStock | null | undefined;
  /** While this is false, `sku.mysql` is only the last that was heard. */
  mysqlAnswers: boolean;
}

/** Gives each of `skus` the newest of what `live` knows about it. */
export function withLiveStock(skus: InventorySku[], { stored, redis }: LiveStock): SkuLine[] {
  const storedByKey = new Map(stored?.skus.map((sku) => [sku.key, sku]));
  const redisByKey = redis && new Map(redis);
  return skus.map((listed) => {
    const sku = storedByKey.get(listed.key) ?? listed;
    const level = redisByKey?.get(sku.key);
    return { sku, stock: level ?? sku.mysql, redis: redisByKey && level, mysqlAnswers: stored !== null };
  });
}

export function availableIn({ sku, stock }: Pick<SkuLine, "sku" | "stock">): number {
  return sku.bundle?.available ?? stock.available;
}

export interface LineGroup {
  lines: SkuLine[];
  /** Set where the lines come under a product's own row. */
  product?: ProductTotals & { name: string; onlyBundles: boolean };
}

/** Puts neighbours of one product together. A product with one SKU needs no row of its own. */
export function groupByProduct(lines: SkuLine[], products: ProductTotals[], location?: string): LineGroup[] {
  const runs: SkuLine[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.[0]?.sku.productId === line.sku.productId) run.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => {
    const { productId, productName: name } = (run[0] as SkuLine).sku;
    const totals = products.find(({ id }) => id === productId);
    if (!totals || totals.skuCount < 2) return { lines: run };
    // Where all its SKUs are on screen, the totals are those of the very numbers beneath them.
    const sum = (field: "units" | "actual" | "available"): number =>
      run.length === totals.skuCount
        ? run.reduce((total, { stock }) => total + { ...stock, units: unitsInView(stock, location) }[field], 0)
        : totals[field];
    const onlyBundles = run.length === totals.skuCount && run.every(({ sku }) => sku.bundle);
    return {
      lines: run,
      product: {
        ...totals,
        name,
        onlyBundles,
        units: sum("units"),
        actual: sum("actual"),
        available: sum("available"),
      },
    };
  });
}

export function unitsInView(stock: PlacedStock, location: string | undefined): number {
  return location ? unitsAt(stock, location) : stock.actual;
}
