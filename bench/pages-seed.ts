// Writes a shop's history straight into MySQL, ten ledger rows for each order, many times faster than trading it.
import { eq } from "drizzle-orm";
import { insertRows } from "../lib/db/driver/rows";
import { products } from "../lib/db/schema/catalogue";
import { ledger as ledgerTable } from "../lib/db/schema/ledger";
import { checkpoints } from "../lib/db/schema/shards";
import { unpackOrder } from "../lib/engine/protocol/packed";
import { insertOrders, type OrderRow, orderRow } from "../lib/engine/records/order-rows";
import { saleRow, upsertSales } from "../lib/engine/records/sale-rows";
import { emptySku, ledgerRow, type NewLedgerRow, type SkuStockRow, upsertSkus } from "../lib/engine/records/sku-rows";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { type Actor, type LedgerKind, REASONS, type Reason } from "../lib/stock/records/ledger";
import { type OrderStatus, packLine } from "../lib/stock/records/order";

/** In every order. */
export const HOT_SKU = "sku-0";
/** In no order, in a shop of the usual size. */
export const IDLE_SKU = "sku-999";
export const [USUAL_CHANNEL, RARE_CHANNEL] = ["web", "phone"];
export const SALE = "rush";
/** It has the 40 SKUs from its number on. */
export const WIDE_PRODUCT = "p20";
export const DAYS = 60;
export const DAY_MS = 86_400_000;

const SKUS = 1_000;
const STAFF = 20;
const ROWS_PER_ORDER = 10;
const OPENING_STOCK = 1_000_000;
/** The newest orders are a flash sale, placed just now and all still open. */
const RUSH_SHARE = 0.4;
const ORDERS_PER_STATEMENT = 1_000;
const STEPS: Partial<Record<OrderStatus, LedgerKind[]>> = {
  held: ["reserve"],
  paid: ["reserve", "pay"],
  shipped: ["reserve", "pay", "ship"],
  cancelled: ["reserve", "cancel"],
};
/** Changes to actual, available and held. */
const EFFECTS: Partial<Record<LedgerKind, [number, number, number]>> = {
  create: [OPENING_STOCK, OPENING_STOCK, 0],
  reserve: [0, -1, 1],
  pay: [0, 0, -1],
  ship: [-1, 0, 0],
  cancel: [0, 1, -1],
};

export function orderId(number: number): string {
  return `ORD-${String(number).padStart(6, "0")}-5f0c1e7a9b3d4c62`;
}

export function staffMember(number: number): Actor {
  return `user:staff${number}@example.com`;
}

/** The shop must be new, and alone on its shard. */
export async function seedHistory(
  { dbOf }: Context,
  shop: ShopRef,
  orderCount: number,
  skuCount = SKUS,
): Promise<void> {
  const db = dbOf(shop);
  const half = skuCount / 2;
  const firstInRush = orderCount * (1 - RUSH_SHARE);
  const startMs = Date.now() - DAYS * DAY_MS;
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
  let seq = 0;
  let atMs = startMs;
  let paidInRush = 0;

  function step(
    kind: LedgerKind,
    numbers: number[],
    actor: Actor,
    reason: Reason | null,
    order: string | null,
  ): number {
    const stepSeq = seq + 1;
    const [actual, available, held] = EFFECTS[kind] ?? [1, 1, 0];
    for (const number of numbers) {
      const sku = skus[number] as SkuStockRow;
      sku.actual += actual;
      sku.available += available;
      sku.held += held;
      sku.version++;
      sku.lastSeq = ++seq;
      const move = {
        ...sku,
        kind,
        quantity: order ? 1 : 0,
        actualChange: actual,
        availableChange: available,
        incoming: undefined,
      };
      const cause = { actor, details: { reason: reason ?? undefined }, orderId: order ?? undefined };
      ledger.push(ledgerRow(cause, { shopId: shop.id, seq: stepSeq, atMs }, move, seq, null));
    }
    return stepSeq;
  }

  async function write(statements: string[]): Promise<void> {
    for (const statement of statements) await db.$client.query(statement);
  }

  step("create", [...skus.keys()], "cli", null, null);
  for (let number = 0; number < orderCount; number++) {
    const inRush = number >= firstInRush;
    // Each day's trade comes in one burst, which is the hardest shape for the stock chart.
    atMs = inRush ? Date.now() : Math.max(atMs + 50, startMs + Math.floor((number / firstInRush) * DAYS) * DAY_MS);
    const status = inRush ? (number % 2 ? "paid" : "held") : number < 10 ? "cancelled" : "shipped";
    const id = orderId(number);
    const numbers = [0, 1 + (number % (half - 1)), half + (number % (half - 1))];
    const lastSeq = seq + ROWS_PER_ORDER;
    const steps = (STEPS[status] ?? []).map((kind) => step(kind, numbers, "key:Storefront", null, id));
    while (seq < lastSeq) {
      const reason = REASONS[number % REASONS.length] ?? null;
      step(number % 3 ? "adjust" : "set", [seq % (skuCount - 1)], staffMember(number % STAFF), reason, null);
    }
    if (status === "paid") paidInRush++;
    const [shipped, cancelled] = [+(status === "shipped"), +(status === "cancelled")];
    const lines = numbers.map((sku) =>
      packLine({
        sku: `sku-${sku}`,
        quantity: 1,
        shipped,
        returned: 0,
        cancelled,
        sale: inRush && sku === 0 ? SALE : undefined,
      }),
    );
    const channel = number % 20_000 === 50 ? RARE_CHANNEL : USUAL_CHANNEL;
    const about = { buyer: `buyer${number}@example.com`, channel, sale: inRush ? SALE : undefined };
    const record = unpackOrder([
      status,
      steps.length,
      "seeded",
      atMs,
      status === "held" ? atMs + DAY_MS : 0,
      lines,
      about,
    ]);
    orders.push({ ...orderRow(shop.id, steps[0] as number, id, record, steps), closedAtMs: inRush ? 0 : atMs });
    if (orders.length === ORDERS_PER_STATEMENT || number === orderCount - 1) {
      await write([...insertRows(ledgerTable, ledger.splice(0)), ...insertOrders(orders.splice(0))]);
    }
  }

  const items = [{ sku: HOT_SKU, quota: orderCount, sold: orderCount - firstInRush, paid: paidInRush }];
  const terms = { items, perBuyerLimit: 0, startsAtMs: atMs - DAY_MS / 24, endsAtMs: atMs + DAY_MS };
  await write([
    ...insertRows(
      products,
      skus.map((_, n) => ({ shopId: shop.id, id: `p${n}`, name: `Product ${n}` })),
    ),
    ...upsertSkus(skus),
    ...upsertSales([saleRow({ shopId: shop.id, id: SALE, version: 1, fingerprint: "seeded" }, terms)]),
  ]);
  await db.update(checkpoints).set({ lastSeq: seq, lastAtMs: atMs }).where(eq(checkpoints.shard, shop.shard));
}
