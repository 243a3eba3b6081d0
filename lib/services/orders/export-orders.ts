import { and, eq } from "drizzle-orm";
import type { Translator } from "../../../messages/translator";
import type { Database } from "../../db/driver/database";
import { type OrderRow, wholeShipment } from "../../db/queries/orders/orders";
import { ledger } from "../../db/schema/ledger";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { inBatches } from "../../files/pace";
import { OfFormat } from "../../stock/imports";
import { holdsStock, inStock, type Order } from "../../stock/records/order";
import { OrdersQuery, sortOf } from "../../stock/views/orders";
import { type Downloader, defineDownload } from "../use-case";
import { readOrderPage } from "./read-orders";

const BATCH_ORDERS = 200;
const BATCH_ROWS = 125;
const WIDTHS = {
  order: 24,
  placed: 20,
  status: 12,
  buyer: 28,
  channel: 16,
  sku: 24,
  product: 36,
  quantity: 10,
  cancelled: 10,
  shipped: 10,
  returned: 10,
  pending: 10,
  sale: 16,
  tracking: 28,
  note: 36,
};
/** Only for a shop that has had bundles or pre-orders. */
const FURTHER_WIDTHS = { waiting: 10, parts: 36 };

/** Every order under the list's filter, in its order, with a row for each line. */
export const exportOrders = defineDownload(
  { input: OrdersQuery.extend(OfFormat.shape), role: "viewer" },
  async ({ dbOf }, { shop, t }: Downloader, { format, ...filter }): Promise<Download> => {
    const db = dbOf(shop);
    const widths = (await hasDefinedSkus(db, shop.id)) ? { ...WIDTHS, ...FURTHER_WIDTHS } : WIDTHS;
    const columns = columnsOf(widths, (name) => t(`orders.columns.${name}`));
    async function* batches(): AsyncGenerator<Cell[][]> {
      let cursor: string | undefined;
      do {
        const page = await readOrderPage(db, shop.id, { ...filter, sort: sortOf(filter), cursor }, BATCH_ORDERS);
        const skus = new Map([...page.skus].map(([key, { code, name }]) => [code, { key, name }]));
        const rows: Cell[][] = [];
        for (const [index, order] of page.items.entries()) {
          rows.push(...rowsOf(order, await trackingOf(db, page.rows[index] as OrderRow), t, skus));
        }
        yield* inBatches(
          rows.map((row) => row.slice(0, columns.length)),
          BATCH_ROWS,
        );
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    }
    return writeTable({ name: "orders", columns, batches: batches() }, format);
  },
);

async function hasDefinedSkus(db: Database, shopId: number): Promise<boolean> {
  const isDefinition = and(eq(ledger.shopId, shopId), eq(ledger.kind, "define"));
  const rows = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: "by_cause" })
    .where(isDefinition)
    .limit(1);
  return rows.length > 0;
}

/** By the key of a SKU or a bundle: the tracking numbers of the shipments that had it. */
async function trackingOf(db: Database, order: OrderRow): Promise<Map<string, Set<string>>> {
  const bySku = new Map<string, Set<string>>();
  for (const shipment of order.shipments ?? []) {
    if (!shipment.tracking) continue;
    for (const [own, , , key = own] of (await wholeShipment(db, order, shipment)).lines)
      bySku.set(key, (bySku.get(key) ?? new Set()).add(shipment.tracking));
  }
  return bySku;
}

function rowsOf(
  order: Order,
  tracking: Map<string, Set<string>>,
  t: Translator,
  skus: Map<string, { key: string; name: string }>,
): Cell[][] {
  const { id, createdAt, status, buyer, channel, note, lines } = order;
  const exact = (text?: string | null): Cell => (text ? { exact: text } : null);
  const head = [exact(id), new Date(createdAt), t(`orders.status.${status}`), exact(buyer), channel];
  // It was cancelled before it arrived.
  if (lines.length === 0) return [head];
  return lines.map((line) => [
    ...head,
    exact(line.sku),
    skus.get(line.sku)?.name ?? "",
    line.quantity,
    line.cancelled,
    line.shipped,
    line.returned,
    holdsStock(status) ? inStock(line) : 0,
    exact(line.sale),
    exact([...(tracking.get(skus.get(line.sku)?.key ?? line.sku) ?? [])].join(", ")),
    note,
    line.waiting ?? 0,
    line.parts
      ?.map((part) => t(part.returned > 0 ? "orders.partReturned" : "orders.line", { ...part }))
      .join(t("orders.comma")) ?? null,
  ]);
}
