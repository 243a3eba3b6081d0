// Writes a shop's history straight into MySQL, many times faster than trading it.
import { hash } from "node:crypto";
import { eq } from "drizzle-orm";
import { run } from "../lib/db/driver/plain-mysql";
import { insertRows } from "../lib/db/driver/rows";
import { products } from "../lib/db/schema/catalogue";
import { ledger as ledgerTable } from "../lib/db/schema/ledger";
import { operations } from "../lib/db/schema/orders";
import { checkpoints } from "../lib/db/schema/shards";
import { unpackOrder } from "../lib/engine/protocol/packed";
import { insertOrders, type OrderRow, orderRow } from "../lib/engine/records/order-rows";
import { saleRow, upsertSales } from "../lib/engine/records/sale-rows";
import { emptySku, ledgerRow, type NewLedgerRow, type SkuStockRow, upsertSkus } from "../lib/engine/records/sku-rows";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { DAY_MS } from "../lib/stock/limits";
import { type Actor, type LedgerKind, REASONS } from "../lib/stock/records/ledger";
import { type OrderStatus, packLine, type StoredShipment } from "../lib/stock/records/order";

/** In every order of several lines, and in every order of the sale. */
export const HOT_SKU = "sku-0";
/** In no order, in a shop of the usual size. */
export const IDLE_SKU = "sku-999";
export const [USUAL_CHANNEL, RARE_CHANNEL] = ["web", "phone"];
export const SALE = "rush";
/** It has the 40 SKUs from its number on. */
export const WIDE_PRODUCT = "p20";
export const DAYS = 60;
/** Every order's id ends in it. */
export const ID_ENDING = "1e7a9b3d4c62";

export interface History {
  orders: number;
  skus?: number;
  linesPerOrder?: number;
  /** Counts and adjustments make up what the orders' own steps leave. */
  ledgerRowsPerOrder?: number;
  days?: number;
  /** The newest orders are a flash sale, placed just now and all still open. */
  inRush?: number;
}

const STAFF = 20;
const LEAST_OPENING_STOCK = 1_000_000;
/** As long as a real one. */
const FINGERPRINT = "seededseeded";
/** Few enough for a socket's buffer, so that MySQL writes one batch while the next is made. */
const LEDGER_ROWS_AT_ONCE = 400;
const STEPS: Partial<Record<OrderStatus, LedgerKind[]>> = {
  held: ["reserve"],
  paid: ["reserve", "pay"],
  shipped: ["reserve", "pay", "ship"],
  cancelled: ["reserve", "cancel"],
};
/** Changes to actual, available and held. */
const EFFECTS: Partial<Record<LedgerKind, [number, number, number]>> = {
  reserve: [0, -1, 1],
  pay: [0, 0, -1],
  ship: [-1, 0, 0],
  cancel: [0, 1, -1],
};

/** Shaped and scattered like a UUID. */
function scatteredId(name: string): string {
  return hash("sha1", name).replace(/(.{8})(.{4})(.{4})(.{4}).*/, `$1-$2-$3-$4-${ID_ENDING}`);
}

export function orderId(number: number): string {
  return scatteredId(`order ${number}`);
}

export function staffMember(number: number): Actor {
  return `user:staff${number}@example.com`;
}

/** The shop must be new, and alone on its shard. */
export async function seedHistory({ placement, dbOf }: Context, shop: ShopRef, history: History): Promise<void> {
  const { orders: orderCount, skus: skuCount = 1_000, linesPerOrder = 3, ledgerRowsPerOrder = 10 } = history;
  const { days = DAYS, inRush: rushCount = Math.round(orderCount * 0.4) } = history;
  const firstInRush = orderCount - rushCount;
  const opening = Math.max(LEAST_OPENING_STOCK, 10 * orderCount);
  const startMs = Date.now() - days * DAY_MS;
  const skus = Array.from({ length: skuCount }, (_, number): SkuStockRow => {
    const key = `sku-${number}`;
    return {
      ...emptySku(shop.id, key),
      isCreated: true,
      code: key.toUpperCase(),
      productId: number >= 20 && number < 60 ? WIDE_PRODUCT : `p${number}`,
      firstSeq: number + 1,
    };
  });
  const ledger: NewLedgerRow[] = [];
  const orders: OrderRow[] = [];
  const shipmentIds: (typeof operations.$inferInsert)[] = [];
  let seq = 0;
  let atMs = startMs;
  let [paidInRush, edits] = [0, 0];

  function step(kind: LedgerKind, numbers: number[], cause: Parameters<typeof ledgerRow>[0]): number {
    const stamp = { shopId: shop.id, seq: seq + 1, atMs };
    const [actualChange, availableChange, held] =
      kind === "create" ? [opening, opening, 0] : (EFFECTS[kind] ?? [1, 1, 0]);
    const quantity = cause.orderId ? 1 : 0;
    for (const number of numbers) {
      const sku = skus[number] as SkuStockRow;
      sku.actual += actualChange;
      sku.available += availableChange;
      sku.held += held;
      sku.version++;
      sku.lastSeq = ++seq;
      const { key, actual, available } = sku;
      const move = { key, actual, available, held: sku.held, kind, quantity, actualChange, availableChange };
      ledger.push({ ...ledgerRow(cause, stamp, move, seq, null), owned: actualChange === 0 ? null : actual });
    }
    return stamp.seq;
  }

  /** Each line but the hot SKU's goes round a band of SKUs of its own. */
  function skusOfOrder(number: number, inRush: boolean): number[] {
    const bands = Math.max(linesPerOrder - 1, 1);
    const width = Math.floor((skuCount - 2) / bands);
    const others = Array.from({ length: bands }, (_, band) => 1 + band * width + (number % width));
    return linesPerOrder === 1 && !inRush ? others : [0, ...others].slice(0, linesPerOrder);
  }

  function trade(number: number): void {
    const inRush = number >= firstInRush;
    // Each day's trade comes in one burst, which is the hardest shape for the stock chart.
    atMs = inRush ? Date.now() : Math.max(atMs + 50, startMs + Math.floor((number / firstInRush) * days) * DAY_MS);
    const status = inRush ? (number % 2 ? "paid" : "held") : number < 10 ? "cancelled" : "shipped";
    const [id, shipmentId] = [orderId(number), scatteredId(`shipment ${number}`)];
    const numbers = skusOfOrder(number, inRush);
    const steps = (STEPS[status] ?? []).map((kind) => {
      const details = { reference: kind === "ship" ? shipmentId : undefined };
      return step(kind, numbers, { actor: "key:Storefront", details, orderId: id });
    });
    for (; seq < skuCount + Math.floor((number + 1) * ledgerRowsPerOrder); edits++) {
      const cause = { actor: staffMember(edits % STAFF), details: { reason: REASONS[edits % REASONS.length] } };
      step(edits % 3 ? "adjust" : "set", [seq % (skuCount - 1)], cause);
    }
    if (status === "paid") paidInRush++;
    const units = { quantity: 1, shipped: +(status === "shipped"), returned: 0, cancelled: +(status === "cancelled") };
    const lines = numbers.map((sku) =>
      packLine({ sku: `sku-${sku}`, sale: inRush && sku === 0 ? SALE : undefined, ...units }),
    );
    const shipment: StoredShipment = {
      id: shipmentId,
      atMs,
      tracking: `1Z999AA1${number}`,
      lines: lines.map(([key]) => [key, 1]),
    };
    if (units.shipped)
      shipmentIds.push({ shopId: shop.id, key: `order\n${id}\n${shipmentId}`, fingerprint: FINGERPRINT });
    const about = {
      buyer: `buyer${number}@example.com`,
      channel: number % 20_000 === 50 ? RARE_CHANNEL : USUAL_CHANNEL,
      sale: inRush ? SALE : undefined,
      shipments: units.shipped ? [shipment] : undefined,
    };
    const record = unpackOrder([
      status,
      steps.length,
      FINGERPRINT,
      atMs,
      status === "held" ? atMs + DAY_MS : 0,
      lines,
      about,
    ]);
    orders.push({ ...orderRow(shop.id, steps[0] as number, id, record, steps), closedAtMs: inRush ? 0 : atMs });
  }

  const connection = await placement.siteOf(shop.shard).pool.getConnection();
  // The binary log would take as much room again.
  let written: Promise<unknown> = run(connection, ["SET sql_log_bin = 0"]);
  async function write(statements: string[]): Promise<void> {
    await written;
    written = run(connection, ["START TRANSACTION", ...statements, "COMMIT"]);
  }

  step("create", [...skus.keys()], { actor: "cli" });
  for (let number = 0; number < orderCount; number++) {
    trade(number);
    if (ledger.length < LEDGER_ROWS_AT_ONCE && number < orderCount - 1) continue;
    await write([
      ...insertRows(ledgerTable, ledger.splice(0)),
      ...insertOrders(orders.splice(0)),
      ...insertRows(operations, shipmentIds.splice(0)),
    ]);
  }

  const items = [{ sku: HOT_SKU, quota: orderCount, sold: rushCount, paid: paidInRush }];
  const terms = { items, perBuyerLimit: 0, startsAtMs: atMs - DAY_MS / 24, endsAtMs: atMs + DAY_MS };
  await write([
    ...insertRows(
      products,
      skus.map((_, n) => ({ shopId: shop.id, id: `p${n}`, name: `Product ${n}` })),
    ),
    ...upsertSkus(skus),
    ...upsertSales([saleRow({ shopId: shop.id, id: SALE, version: 1, fingerprint: FINGERPRINT }, terms)]),
  ]);
  await written;
  connection.destroy();
  await dbOf(shop).update(checkpoints).set({ lastSeq: seq, lastAtMs: atMs }).where(eq(checkpoints.shard, shop.shard));
}
