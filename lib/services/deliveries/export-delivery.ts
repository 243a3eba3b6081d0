import { and, eq, inArray } from "drizzle-orm";
import { findLocations } from "../../db/queries/locations";
import { skus } from "../../db/schema/catalogue";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { OfFormat } from "../../stock/imports";
import { plainAmount, worthOf } from "../../stock/numbers/decimal";
import { nameLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import { type Downloader, defineDownload } from "../use-case";
import { OfDelivery, readDeliveryView } from "./read-screens";

const WIDTHS = {
  sku: 24,
  supplierCode: 20,
  name: 40,
  barcode: 16,
  quantity: 10,
  unitCost: 16,
  amount: 16,
  order: 14,
  supplier: 24,
  to: 20,
  expectedAt: 12,
  note: 30,
};

function exactly(code: string | null | undefined): Cell {
  return code ? { exact: code } : null;
}

/** What was ordered, for the supplier. A draft can read its lines back. */
export const exportDelivery = defineDownload(
  { input: OfDelivery.extend(OfFormat.shape), role: "viewer" },
  async (context, caller: Downloader, { id, format }): Promise<Result<{ download: Download }>> => {
    const db = context.dbOf(caller.shop);
    const view = await readDeliveryView(context, caller, { id });
    if (!view.ok) return view;
    const { lines, supplier, to, expectedAt, note } = view.delivery;
    const { t } = caller;
    const destination = nameLocation(t, await findLocations(db, caller.shop.id), to);
    const keys = lines.map(({ key }) => key);
    const labelled = await db
      .select({ key: skus.key, barcodes: skus.barcodes })
      .from(skus)
      .where(and(eq(skus.shopId, caller.shop.id), inArray(skus.key, keys)));
    const barcodeOf = new Map(labelled.map(({ key, barcodes }) => [key, barcodes?.[0]]));
    const hasCodes = lines.some(({ supplierCode }) => supplierCode);

    async function* batches(): AsyncGenerator<Cell[][]> {
      yield lines.map(({ key, sku, name, supplierCode, quantity, unitCost }, index) => {
        const barcode = barcodeOf.get(key);
        const costs = unitCost ? [unitCost, worthOf(quantity, unitCost)] : [];
        const [each = null, amount = null] = costs.map((cost) => ({ decimal: plainAmount(cost) }));
        const about = [id, supplier, destination, expectedAt, index === 0 ? note : null];
        const codes = [sku, ...(hasCodes ? [supplierCode] : [])].map(exactly);
        return [...codes, name, exactly(barcode), quantity, each, amount, ...about];
      });
    }
    const { supplierCode: _, ...usual } = WIDTHS;
    const columns = columnsOf(hasCodes ? WIDTHS : usual, (name) =>
      t(`deliveries.header.${name}`, { currency: view.currency }),
    );
    const download = writeTable({ name: "order", columns, batches: batches() }, format);
    // The name goes in a header.
    return { ok: true, download: { ...download, fileName: `order-${id.replace(/[^\w-]+/g, "_")}.${format}` } };
  },
);
