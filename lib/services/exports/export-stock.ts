import { plainRows } from "../../db/driver/bulk";
import { findLocations } from "../../db/queries/locations";
import { products, skus } from "../../db/schema/catalogue";
import { detailsOfSku, stampOf } from "../../files/export-stamp";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { inBatches } from "../../files/pace";
import { locationFinder } from "../../files/plan/match-locations";
import { findKnownSkus, type KnownSku } from "../../files/plan/shop-catalogue";
import { DETAIL_WIDTHS } from "../../files/read/row-details";
import { OfFormat } from "../../stock/imports";
import { plainAmount } from "../../stock/numbers/decimal";
import { describeLocations, MAIN, nameLocation, skusAtOnce, unitsByLocation } from "../../stock/records/location";
import { inChunks } from "../../util/in-chunks";
import { InventoryQuery, inventoryOrder, inventoryWhere, productOfSku } from "../inventory/filter";
import { type Downloader, defineDownload } from "../use-case";
import { findFeaturesInUse, withoutUnused } from "./optional-columns";

const BATCH_ROWS = 500;
const NAMES = { sku: 24, product: 36, variant: 20 };
const DETAILS = { waiting: 12, ...DETAIL_WIDTHS, stamp: 20 };
const COUNTS = { current: 18, quantity: 16 };
/** Pending and available belong to a SKU as a whole, so a location's row has neither. */
const WIDTHS = {
  whole: { ...NAMES, ...COUNTS, pending: 18, available: 12, ...DETAILS },
  placed: { ...NAMES, location: 20, ...COUNTS, ...DETAILS },
};
type Column = keyof typeof WIDTHS.whole | keyof typeof WIDTHS.placed;

/**
 * The inventory's view as a stock file, with the "new" column left for the seller to fill in. Where several locations
 * sell, a SKU has a row for each that holds it or has a bin for it.
 */
export const exportStock = defineDownload(
  { input: InventoryQuery.and(OfFormat), role: "viewer" },
  async ({ dbOf }, { shop, t }: Downloader, { format, ...filter }): Promise<Download> => {
    const db = dbOf(shop);
    // The list is fixed first, so that trade cannot move a SKU past the export, and a slow download holds no connection.
    const query = db
      .select({ key: skus.key })
      .from(skus, { forceIndex: "PRIMARY" })
      .leftJoin(products, productOfSku, { forceIndex: "PRIMARY" })
      .where(inventoryWhere(shop.id, filter))
      .orderBy(...inventoryOrder(filter.sort, filter.location));
    const listed = (await plainRows<[key: Buffer]>(db, query)).map(([key]) => key.toString());

    const { hasBundles, hasWaiting } = await findFeaturesInUse(db, shop.id, filter.view === "archived");
    const inUse = { parts: hasBundles, waiting: hasWaiting };
    const stored = await findLocations(db, shop.id);
    const locations = describeLocations(stored);
    const isPlaced = filter.location !== undefined || locations.filter(({ sells }) => sells).length > 1;
    const find = locationFinder(stored);
    // A name that two locations share would not lead an import back.
    const labelOf = (id: string): string =>
      find(nameLocation(t, stored, id))?.id === id ? nameLocation(t, stored, id) : id;
    const labels = new Map(locations.map(({ id }) => [id, labelOf(id)]));

    function rowsOf(key: string, sku: KnownSku): Cell[][] {
      const { code, actual, available, bins, parts, made, waiting } = sku;
      const names = [{ exact: code }, sku.productName, sku.name];
      // A bundle's units are its parts', and would count twice in a sum.
      const own = (units: number): Cell => (parts ? null : units);
      const rest = (location: string, isFirst: boolean): Cell[] => [
        ...(inUse.waiting ? [isFirst ? own(waiting) : null] : []),
        ...detailsOf(key, sku, location, inUse.parts),
      ];
      if (!isPlaced)
        return [[...names, own(actual), null, own(actual - available), made ?? available, ...rest(MAIN, true)]];
      const units = unitsByLocation(sku);
      const ids = filter.location
        ? [filter.location]
        : [...labels.keys()].filter((id) => units.has(id) || bins?.has(id));
      return (ids.length > 0 ? ids : [MAIN]).map((id, at) => [
        ...names,
        { exact: labels.get(id) ?? id },
        own(units.get(id) ?? 0),
        null,
        ...rest(id, at === 0),
      ]);
    }

    async function* batches(): AsyncGenerator<Cell[][]> {
      for await (const keys of inBatches(listed, skusAtOnce(stored, BATCH_ROWS))) {
        const known = await findKnownSkus(db, shop.id, keys, true);
        const rows = keys.flatMap((key) => {
          const sku = known.get(key);
          return sku ? rowsOf(key, sku) : [];
        });
        yield* inChunks(rows, BATCH_ROWS);
      }
    }
    const widths = withoutUnused(WIDTHS[isPlaced ? "placed" : "whole"] as Record<Column, number>, inUse);
    const columns = columnsOf(widths, (name) => t(`files.header.${name}`));
    return writeTable({ name: "stock", columns, batches: batches() }, format);
  },
);

function detailsOf(key: string, sku: KnownSku, location: string, withParts: boolean): Cell[] {
  const { lowStockThreshold: threshold, unitCost } = sku;
  const details = detailsOfSku(sku, location);
  const { barcode = "", bin = "", supplier = "" } = details;
  // With three places, an import could not tell the point from a thousands mark.
  const cost = unitCost === null ? null : { decimal: plainAmount(unitCost).replace(/\.\d{3}$/, "$&0") };
  const parts = withParts ? [details.parts ?? null] : [];
  return [{ exact: barcode }, { exact: bin }, threshold, { exact: supplier }, cost, ...parts, stampOf(key, details)];
}
