// Writes a shop's history straight into MySQL, ten ledger rows for each order, many times faster than trading it.
import { eq } from "drizzle-orm";
import { sales } from "../lib/db/schema/sales";
import { checkpoints } from "../lib/db/schema/shards";
import {
  insertLedger,
  insertOrders,
  insertProducts,
  type LedgerRow,
  type NewOrderRow,
  type SkuRow,
  upsertSkus,
} from "../lib/engine/commit/rows";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { type Actor, type LedgerKind, REASONS, type Reason } from "../lib/stock/ledger";
import type { OrderStatus } from "../lib/stock/order";

/** In every order. */
export const HOT_SKU = "sku-0";
/** In no order, in a shop of the usual size. */
export const IDLE_SKU = "sku-999";
export const SALE = "rush";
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
export async function seedHistory({ db }: Context, shop: ShopRef, orderCount: number, skuCount = SKUS): Promise<void> {
  const half = skuCount / 2;
  const firstInRush = orderCount * (1 - RUSH_SHARE);
  const startMs = Date.now() - DAYS * DAY_MS;
  const skus = Array.from({ length: skuCount }, (_, number): SkuRow => {
    const key = `sku-${number}`;
    const created = { code: key.toUpperCase(), name: "", productId: `p${number}`, seq: number + 1 };
    return { shopId: shop.id, key, actual: 0, available: 0, held: 0, archived: false, version: 0, lastSeq: 0, created };
  });
  const ledger: LedgerRow[] = [];
  const orders: NewOrderRow[] = [];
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
      const sku = skus[number] as SkuRow;
      sku.actual += actual;
      sku.available += available;
      sku.held += held;
      sku.version++;
      sku.lastSeq = ++seq;
      const numbersOfRow = [order ? 1 : 0, actual, available, sku.actual, sku.available] as const;
      ledger.push([
        shop.id,
        seq,
        stepSeq,
        atMs,
        kind,
        sku.key,
        ...numbersOfRow,
        null,
        actor,
        reason,
        null,
        order,
        null,
      ]);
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
    const lines = numbers.map((sku) => [`sku-${sku}`, 1, +(status === "shipped"), 0, +(status === "cancelled")]);
    orders.push([
      shop.id,
      steps[0] as number,
      id,
      status,
      steps.length,
      "seeded",
      JSON.stringify(lines),
      JSON.stringify(steps),
      `buyer${number}@example.com`,
      inRush ? SALE : null,
      null,
      atMs,
      status === "held" ? atMs + DAY_MS : 0,
      inRush ? 0 : atMs,
    ]);
    if (orders.length === ORDERS_PER_STATEMENT || number === orderCount - 1) {
      await write([...insertLedger(ledger.splice(0)), ...insertOrders(orders.splice(0))]);
    }
  }

  await write([...insertProducts(skus.map((_, n) => [shop.id, `p${n}`, `Product ${n}`])), ...upsertSkus(skus)]);
  await db.insert(sales).values({
    shopId: shop.id,
    id: SALE,
    skuKey: HOT_SKU,
    quota: orderCount,
    startsAtMs: atMs - DAY_MS / 24,
    endsAtMs: atMs + DAY_MS,
    sold: orderCount - firstInRush,
    paid: paidInRush,
    version: 1,
    fingerprint: "seeded",
  });
  await db.update(checkpoints).set({ lastSeq: seq, lastAtMs: atMs }).where(eq(checkpoints.shard, shop.shard));
}
