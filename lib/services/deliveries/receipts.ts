import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findDelivery } from "../../db/queries/deliveries";
import { countMadeReady, type Earmarking, findEarmarkings } from "../../db/queries/fills";
import { describeReceipt, findReceipt, findReceiptSeq } from "../../db/queries/receipts";
import { resolveKeys } from "../../db/queries/sku-names";
import { nameSkus } from "../../db/queries/skus";
import type { Caller, ReceiptAsRead } from "../../engine/types";
import { Id } from "../../stock/commands";
import { Correction, Receipt } from "../../stock/commands/deliveries";
import type { DeliveryReceipt, DeliveryWithReceipts, ReceiptLine } from "../../stock/records/delivery";
import type { Result } from "../../stock/results";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { withShortOrders } from "../orders/short-orders";
import { withOrdersWaitingAgain } from "../orders/wait-again";
import { defineRead, defineWrite } from "../use-case";
import { withBookedCosts } from "../value/old-receipt-costs";
import { settleCosts } from "../value/settle-costs";
import { DELIVERY_WRITE, type DeliveryAnswer, withReceipts } from "./commands";

/** A SKU with a long history takes longer, and its cost follows the answer. */
const RESTATING_MS = 3_000;

/** Likewise a very long queue of orders that wait. */
const FILLING_MS = 5_000;

/** Only where orders waited for the receipt's units. With `isFilling`, more may be ready shortly. */
interface Filled {
  ordersReady?: number;
  isFilling?: true;
}
type Received = Filled & { replayed: boolean; delivery: DeliveryWithReceipts };

const OfReceipt = z.strictObject({ deliveryId: Id, receiptId: Id });
type OfReceipt = z.output<typeof OfReceipt>;

export const receiveDelivery = defineWrite(
  { input: z.strictObject({ deliveryId: Id, receipt: Receipt }), ...DELIVERY_WRITE },
  async (context, caller, { deliveryId, receipt }): Promise<Result<Received>> => {
    const received = await context.engine.receiveDelivery(caller, deliveryId, receipt);
    const result = await withReceipts(context, caller, received);
    if (!result.ok) return result;
    const filled = await fillFrom(context, caller, { deliveryId, receiptId: receipt.id });
    return filled.ok ? { ...result, ...filled } : filled;
  },
);

/** Gives the receipt's units to the orders that wait, without leaving that to the worker, so that the answer can tell. */
async function fillFrom(context: Context, { shop }: Caller, of: OfReceipt): Promise<Result<Filled>> {
  const db = context.dbOf(shop);
  const found = await orUnavailable<{ earmarkings: Earmarking[] }>(context, async () => {
    const seq = await findReceiptSeq(db, shop.id, of.deliveryId, of.receiptId);
    return { ok: true, earmarkings: seq ? await findEarmarkings(db, shop.id, seq) : [] };
  });
  if (!found.ok || found.earmarkings.length === 0) return found.ok ? { ok: true } : found;
  const { ok: isThrough } = await context.engine.fillWaiting(shop, FILLING_MS);
  return orUnavailable<Filled>(context, async () => ({
    ok: true,
    ordersReady: await countMadeReady(db, shop.id, found.earmarkings),
    ...(!isThrough && { isFilling: true }),
  }));
}

/** With all its lines, which a delivery of very many leaves out. */
export const readReceipt = defineRead(
  { input: OfReceipt, role: "viewer", key: "read", mayBeLarge: true },
  async ({ dbOf }, { shop }, of): Promise<Result<{ receipt: DeliveryReceipt }>> => {
    const db = dbOf(shop);
    const found = await find(db, shop.id, of);
    if (!found.ok) return found;
    const named = await nameSkus(
      db,
      shop.id,
      found.receipt.lines.map(({ sku }) => sku),
    );
    return { ok: true, receipt: describeReceipt(found.receipt, (key) => named.get(key)?.code ?? key) };
  },
);

/** Lua is told what the receipt was, and refuses if its delivery has changed since. It is then read again. */
export const correctReceipt = defineWrite(
  { input: OfReceipt.extend({ correction: Correction }), ...DELIVERY_WRITE },
  async (context, caller, { correction, ...of }): DeliveryAnswer => {
    const { shop } = caller;
    for (;;) {
      const read = await orUnavailable(context, () => restate(context.dbOf(shop), shop.id, of, correction));
      if (!read.ok) return read;
      const { expectedVersion = read.version } = correction;
      // No delivery has version 0, so a caller who saw another gets only a replay or a refusal.
      const version = expectedVersion === read.version ? read.version : 0;
      const result = await withOrdersWaitingAgain(context, caller, read.seq, () =>
        context.engine.correctReceipt(caller, of.deliveryId, correction, { ...read, version }),
      );
      if (result.ok) await settleCosts(context, shop, RESTATING_MS);
      if (result.ok) return withReceipts(context, caller, result);
      if (result.code !== "stale_delivery") return withShortOrders(context, caller, result);
      if (correction.expectedVersion) return { ...result, expectedVersion };
    }
  },
);

/** The version is read first, so the receipt is at least as new. */
async function find(
  db: Database,
  shopId: number,
  { deliveryId: id, receiptId }: OfReceipt,
): Promise<Result<{ version: number; receipt: NonNullable<Awaited<ReturnType<typeof findReceipt>>> }>> {
  const row = await findDelivery(db, shopId, id);
  if (!row) return { ok: false, code: "delivery_not_found" };
  const receipt = await findReceipt(db, shopId, { id, to: row.record.to }, receiptId);
  return receipt
    ? { ok: true, version: row.record.version, receipt }
    : { ok: false, code: "not_found", what: "receipt" };
}

async function restate(
  db: Database,
  shopId: number,
  of: OfReceipt,
  correction: Correction,
): Promise<Result<ReceiptAsRead>> {
  const found = await find(db, shopId, of);
  if (!found.ok) return found;
  const keyOf = await resolveKeys(
    db,
    shopId,
    correction.lines.map(({ sku }) => sku),
  );
  const booked = await withBookedCosts(db, shopId, of.deliveryId, found.receipt);
  const stored = groupBy(booked, ({ sku }) => sku);
  const asked = groupBy(correction.lines, ({ sku }) => keyOf(sku));
  const lines = [...asked].flatMap(([sku, own]) =>
    own.map(({ quantity, damaged, unitCost }): ReceiptLine => {
      const before = stored.get(sku) ?? [];
      // One line stands for all that the SKU had. Of several, each stands for the one at its cost.
      const replaced = own.length === 1 ? before : before.filter((line) => line.unitCost === unitCost);
      const wasDamaged = sumOf(replaced, (line) => line.damaged);
      const cost = unitCost === undefined && before.length === 1 ? before[0]?.unitCost : unitCost;
      return { sku, quantity, damaged: damaged ?? Math.min(wasDamaged, quantity), unitCost: cost ?? undefined };
    }),
  );
  const was = booked.filter(({ sku }) => asked.has(sku));
  return { ok: true, receiptId: of.receiptId, seq: found.receipt.seq, version: found.version, was, lines };
}
