// Writes a shop's SKUs, costs and ledger straight into MySQL. Sales are spread evenly over SKUs and hours, so that
// nothing adds up into fewer rows. Every order has shipped, and only its ledger rows are written.
import { eq } from "drizzle-orm";
import { insertRows } from "../lib/db/driver/rows";
import { costChanges, products, skus as skusTable } from "../lib/db/schema/catalogue";
import { ledger as ledgerTable } from "../lib/db/schema/ledger";
import { checkpoints } from "../lib/db/schema/shards";
import { suppliers } from "../lib/db/schema/suppliers";
import { emptySku, ledgerRow, type NewLedgerRow } from "../lib/engine/records/sku-rows";
import type { ShopRef } from "../lib/engine/types";
import { enterBooking, skuBalance } from "../lib/engine/value/balances";
import type { Context } from "../lib/services/context";
import { DAY_MS } from "../lib/stock/limits";
import { book } from "../lib/stock/numbers/worth";
import type { LedgerKind } from "../lib/stock/records/ledger";

export const HISTORY_DAYS = 90;
const SUPPLIERS = 50;
/** This many SKUs have one that sells out. */
const SHORT_EVERY = 10;
/** A prime, which scatters the orders over the SKUs. */
const STRIDE = 7_919;
const ROWS_AT_ONCE = 10_000;

/** The shop must be new, and alone on its shard. */
export async function seedSupply(
  { dbOf }: Context,
  shop: ShopRef,
  skuCount: number,
  rowCount: number,
  days = HISTORY_DAYS,
): Promise<void> {
  const [db, shopId] = [dbOf(shop), shop.id];
  const orderCount = Math.floor((rowCount - skuCount) / 3);
  const startMs = Date.now() - days * DAY_MS;
  const skus = Array.from({ length: skuCount }, (_, n) => ({
    ...emptySku(shopId, `sku-${n}`),
    code: `SKU-${n}`,
    name: "",
    productId: `p${n}`,
    firstSeq: n + 1,
    supplier: `Supplier ${n % (SUPPLIERS - 1)}`,
    unitCost: `${1 + (n % 90)}.2500`,
    worth: "0.0000",
  }));
  const ledger: NewLedgerRow[] = [];
  let [seq, atMs] = [0, startMs];

  async function write(statements: string[]): Promise<void> {
    for (const statement of statements) await db.$client.query(statement);
  }

  async function move(n: number, kind: LedgerKind, changes: number[], orderId?: string): Promise<void> {
    const sku = skus[n] as (typeof skus)[number];
    const [actualChange = 0, availableChange = 0, heldChange = 0] = changes;
    const booking = book(skuBalance(sku), { change: actualChange });
    sku.actual += actualChange;
    sku.available += availableChange;
    sku.held += heldChange;
    sku.version += 1;
    sku.lastSeq = ++seq;
    const row = { ...sku, kind, quantity: orderId ? 1 : 0, actualChange, availableChange, incoming: undefined };
    const entry = ledgerRow({ actor: "cli", orderId }, { shopId, seq, atMs }, row, seq, null);
    if (actualChange !== 0) Object.assign(sku, enterBooking(entry, booking));
    ledger.push(entry);
    if (ledger.length === ROWS_AT_ONCE) await write(insertRows(ledgerTable, ledger.splice(0)));
  }

  const skuOf = (order: number): number => (order * STRIDE) % skuCount;
  const sold = new Array<number>(skuCount).fill(0);
  for (let order = 0; order < orderCount; order++) sold[skuOf(order)] = (sold[skuOf(order)] ?? 0) + 1;
  for (const [n, units] of sold.entries()) {
    const opening = units + (n % SHORT_EVERY === 0 ? 0 : 100 * units + 100);
    await move(n, "create", [opening, opening]);
  }
  for (let order = 0; order < orderCount; order++) {
    atMs = startMs + Math.floor(((order + 1) / orderCount) * days * DAY_MS);
    await move(skuOf(order), "reserve", [0, -1, 1], `${order}`);
    await move(skuOf(order), "pay", [0, 0, -1], `${order}`);
    await move(skuOf(order), "ship", [-1], `${order}`);
  }

  const costs = skus.map(({ key, unitCost }) => ({
    shopId,
    skuKey: key,
    atMs: startMs,
    unitCost,
    owned: 0,
    worth: "0",
    actor: "cli" as const,
  }));
  const names = Array.from({ length: SUPPLIERS }, (_, n) => `Supplier ${n}`);
  await write([
    ...insertRows(ledgerTable, ledger),
    ...insertRows(skusTable, skus),
    ...insertRows(costChanges, costs),
    ...insertRows(
      products,
      skus.map(({ productId }, n) => ({ shopId, id: productId, name: `Product ${n}` })),
    ),
    ...insertRows(
      suppliers,
      names.map((name, n) => ({ shopId, key: name.toLowerCase(), name, leadTimeDays: 5 + n })),
    ),
  ]);
  await db.update(checkpoints).set({ lastSeq: seq, lastAtMs: atMs }).where(eq(checkpoints.shard, shop.shard));
}
