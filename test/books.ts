// A shop whose money is under test, driven through the use cases.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { correctReceipt } from "../lib/services/deliveries/receipts";
import { undoReturn, undoShipment } from "../lib/services/undo/order-steps";
import { undoChange } from "../lib/services/undo/undo-change";
import { readValueEntries } from "../lib/services/value/read-entries";
import { readMovements } from "../lib/services/value/read-movements";
import { readValuation } from "../lib/services/value/read-valuation";
import { Correction, Receipt, SendDelivery } from "../lib/stock/commands/deliveries";
import { plainAmount, toMinor } from "../lib/stock/numbers/decimal";
import { Cost } from "../lib/stock/numbers/money";
import { FIGURES, signOf } from "../lib/stock/views/movements";
import type { TestContext } from "./context";
import { openTrader } from "./trader";

export async function done(work) {
  const result = await work;
  expect(result).toMatchObject({ ok: true });
  return result;
}

/** An instant that no write shares. */
export async function moment(): Promise<string> {
  await sleep(2);
  const at = new Date().toISOString();
  await sleep(2);
  return at;
}

/** `stock` has each SKU's units, and its cost if it has one. */
export async function openBooks(context: TestContext, stock: Record<string, [number, string?]>) {
  const entries = Object.entries(stock);
  const trader = await openTrader(context, Object.fromEntries(entries.map(([sku, [units]]) => [sku, units])));
  const books = booksOf(context, trader);
  for (const [sku, [, cost]] of entries) if (cost) await books.setCost(sku, cost);
  return books;
}

export function booksOf(context: TestContext, trader) {
  const { caller } = trader;
  return {
    ...trader,
    setCost: (code: string, cost: string | null) =>
      done(editSkus(context, caller, { skus: [{ code, unitCost: cost && Cost.parse(cost) }] })),
    /** A purchase order and its one receipt, "r". */
    async buy(id: string, lines, received?) {
      await done(context.engine.sendDelivery(caller, SendDelivery.parse({ id, to: "main", supplier: "Kiln", lines })));
      await done(context.engine.receiveDelivery(caller, id, Receipt.parse({ id: "r", lines: received })));
    },
    /** An order and its one shipment, "s". */
    async sell(id: string, units) {
      await done(trader.place(id, units, { paid: true }));
      await done(trader.ship(id, "s"));
    },
    correct: (deliveryId: string, lines, receiptId = "r") =>
      correctReceipt(context, caller, {
        deliveryId,
        receiptId,
        correction: Correction.parse({ id: crypto.randomUUID(), lines }),
      }),
    unship: (orderId: string, shipmentId = "s") => undoShipment(context, caller, { orderId, shipmentId }),
    unreturn: (orderId: string, returnId: string) => undoReturn(context, caller, { orderId, returnId }),
    async undo(reference: string, partly?: boolean) {
      const row = (await trader.ledger()).find((each) => each.reference === reference);
      return undoChange(context, caller, { step: `${row.step_seq}`, partly });
    },
    valuation: (query = {}) => done(readValuation(context, caller, { limit: 1000, ...query })),
    async worth(at?: string): Promise<string> {
      return plainAmount((await done(readValuation(context, caller, { at }))).total);
    },
    movements: (from?: string, to?: string) => done(readMovements(context, caller, { from, to, limit: 1000 })),
    async entries(query) {
      const items = [];
      for (let cursor: string | null | undefined; cursor !== null; ) {
        const page = await done(readValueEntries(context, caller, { ...query, cursor }));
        items.push(...page.items);
        cursor = page.nextCursor;
      }
      return items;
    },
  };
}

/** The figures that are not nothing, as "units value". */
export function briefly(figures): Record<string, string> {
  return Object.fromEntries(
    FIGURES.map((name) => [name, figures[name]])
      .filter(([, { units, value }]) => units !== 0 || toMinor(value ?? "0") !== 0n)
      .map(([name, { units, value }]) => [name, `${units} ${value && plainAmount(value)}`]),
  );
}

function sumOf(figures): [units: number, minor: bigint] {
  return [
    figures.reduce((sum, { units }) => sum + units, 0),
    figures.reduce((sum, { value }) => sum + toMinor(value ?? "0"), 0n),
  ];
}

/** Each SKU and the total add up, start and end at the valuations of those moments, and are the sums of their rows. */
export async function expectToAddUp(books, from: string, to: string): Promise<void> {
  const { totals, items } = await books.movements(from, to);
  for (const figures of [totals, ...items]) {
    const signed = FIGURES.slice(0, -1).map((name) => {
      const [units, minor] = sumOf([figures[name]]);
      return [signOf(name) * units, BigInt(signOf(name)) * minor];
    });
    expect(signed.reduce(([a, b], [c, d]) => [a + c, b + d])).toEqual(sumOf([figures.closing]));
    expect(sumOf(figures.lostByReason)).toEqual(sumOf([figures.lost]));
  }
  for (const figure of FIGURES) {
    expect(sumOf(items.map((item) => item[figure])), figure).toEqual(sumOf([totals[figure]]));
    expect(sumOf(await books.entries({ from, to, figure })), figure).toEqual(sumOf([totals[figure]]));
  }
  for (const [figure, at] of [
    ["opening", from],
    ["closing", to],
  ]) {
    const valued = (await books.valuation({ at: new Date(Date.parse(at) - 1).toISOString() })).items;
    expect(items.flatMap((item) => (item[figure].units ? { sku: item.sku, ...item[figure] } : []))).toEqual(
      valued.map(({ sku, units, value }) => ({ sku, units, value })),
    );
  }
}
