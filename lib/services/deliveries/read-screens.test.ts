import { text } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { speaking } from "../../../test/words";
import { leftWaiting, previewAmendment, previewCorrection } from "../../stock/views/delivery-mends";
import { FREE, splitArrival } from "../../stock/views/receiving";
import { editSkus } from "../catalogue/edit-skus";
import { amendDelivery, sendDelivery } from "./commands";
import { saveDraft, sendDraft } from "./drafts";
import { exportDelivery } from "./export-delivery";
import { findDue, readDeliveryList, readDeliveryView, readDraftView } from "./read-screens";
import { correctReceipt, receiveDelivery } from "./receipts";
import { renameSupplier } from "./suppliers";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const line = (sku, quantity, unitCost?) => ({ sku, quantity, unitCost });

function orderOf({ caller }, deliveryId = "PO") {
  const id = () => crypto.randomUUID();
  return {
    send: (lines, rest = {}) =>
      sendDelivery(context, caller, { id: deliveryId, to: "main", supplier: "Acme", lines, ...rest }),
    receive: (receiptId, lines?) => receiveDelivery(context, caller, { deliveryId, receipt: { id: receiptId, lines } }),
    correct: (receiptId, lines) =>
      correctReceipt(context, caller, { deliveryId, receiptId, correction: { id: id(), lines } }),
    amend: (amendment) => amendDelivery(context, caller, { deliveryId, amendment: { id: id(), ...amendment } }),
    view: () => readDeliveryView(context, caller, { id: deliveryId }),
  };
}

it("foretells which waiting units would have nothing on their way", async () => {
  const shop = await openTrader(context, { A: 0, B: 0 });
  const [order, other, aside] = ["PO", "other", "aside"].map((id) => orderOf(shop, id));
  await order.send([line("A", 6), line("B", 2)]);
  await other.send([line("A", 1)]);
  await aside.send([line("A", 50)], { to: "set-aside" });
  await shop.takePreorders("A", 100);
  await shop.place("o", { A: 5 }, { preorder: true });
  const left = async ({ view }, wanted) => {
    const { delivery, waited } = await view();
    return leftWaiting(waited, previewAmendment(delivery, wanted).changes).map(({ code, none }) => `${none} ${code}`);
  };
  expect(await left(order, [])).toEqual(["4 A"]);
  expect(await left(order, [line("A", 3)])).toEqual(["1 A"]);
  expect(await left(order, [line("A", 4)])).toEqual([]);
  expect(await left(aside, [])).toEqual([]);
});

it("shows receipts as corrected, and steps as they were made", async () => {
  const order = orderOf(await openTrader(context, { A: 0 }));
  await order.send([line("A", 40, "4.0000")]);
  await order.receive("r", [{ ...line("A", 100), damaged: 3 }]);
  await order.correct("r", [{ ...line("A", 10, "5.0000"), damaged: 1 }]);
  await order.amend({ lines: [line("A", 10)], expectedAt: "2035-01-01" });
  expect(await order.view()).toMatchObject({
    receipts: [
      { id: "r", units: 10, correctedAt: expect.any(String), lines: [{ ...line("A", 10, "5.0000"), damaged: 1 }] },
    ],
    steps: [
      { type: "amended", units: 10, expectedAt: "2035-01-01", turned: "closed" },
      { type: "corrected", units: 10, skus: 1, turned: "open" },
      { type: "received", units: 100, damaged: 3, reference: "r" },
      { type: "sent", units: 40 },
    ],
  });
});

it("gives a long receipt's units without its lines", async () => {
  const codes = Array.from({ length: 102 }, (_, n) => `S${n}`);
  const order = orderOf(await openTrader(context, Object.fromEntries(codes.map((code) => [code, 0]))));
  await order.send(codes.map((code) => line(code, 2)));
  await order.receive("short", [line("S0", 2)]);
  await order.receive("long");
  expect((await order.view()).receipts.map(({ units, lines }) => [units, lines?.length])).toEqual([
    [202, undefined],
    [2, 1],
  ]);
});

it("calls SKUs and suppliers by today's names, and still sends a draft that was in doubt once", async () => {
  const trader = await openTrader(context, { BLEU: 0 });
  const { caller, shop } = trader;
  const order = orderOf(trader);
  await order.send([line("BLEU", 10, "6.0000"), line("BLEU", 2, "0.0000")], {
    supplier: "Acne",
    expectedAt: "2020-01-01",
  });
  await order.receive("r", [line("BLEU", 1)]);
  const draft = (draftId, sku, supplier) => ({
    draftId,
    version: 0,
    editor: crypto.randomUUID(),
    content: {
      to: "main",
      from: null,
      supplier,
      expectedAt: null,
      note: null,
      lines: [line(sku, 5, "6.0000"), line(sku, 1, FREE)],
    },
  });
  await saveDraft(context, caller, draft("unsent", "BLEU", "Acne"));
  await sendDraft(context, caller, draft("doubted", "BLEU", "Acne"));
  await trader.query("UPDATE delivery_drafts SET state = 'sending' WHERE shop_id = ? AND state = 'sent'", [shop.id]);
  await trader.rename("BLEU", "BLUE");
  await renameSupplier(context, caller, { name: "Acne", newName: "Acme", merge: false });

  const named = { key: "bleu", sku: "BLUE", name: "Product" };
  const about = { supplier: "Acme", lines: [named, named] };
  expect(await order.view()).toMatchObject({ delivery: about, receipts: [{ lines: [{ sku: "BLUE" }] }] });
  expect((await readDraftView(context, caller, { draftId: "unsent" })).draft).toMatchObject(about);
  expect((await sendDraft(context, caller, draft("doubted", "BLUE", "Acme"))).draft).toMatchObject({
    id: "PO-1002",
    state: "sent",
  });
  const listed = async (status) =>
    (await readDeliveryList(context, caller, { status, sku: "blue" })).items.map(
      ({ supplier, left }) => `${left} ${supplier}`,
    );
  expect([await listed("open"), await listed("draft")]).toEqual([["6 Acme", "11 Acme"], ["6 Acme"]]);
  expect(await findDue(context.dbOf(shop), shop.id, Date.now())).toMatchObject([{ supplier: "Acme" }]);
});

it("exports a supplier's codes to that supplier alone, as text", async () => {
  const trader = await openTrader(context, { A: 0, B: 0 });
  const { caller } = trader;
  await editSkus(context, caller, { skus: [{ code: "B", supplier: "Other", barcodes: ["4006381333931"] }] });
  await trader.query("UPDATE skus SET supplier_code = CONCAT('=', code) WHERE shop_id = ?", [trader.shop.id]);
  await orderOf(trader).send([line("A", 10, "6.0000"), line("A", 2, "0.0000"), line("B", 1)]);
  await orderOf(trader, "plain").send([line("B", 1)]);
  await trader.rename("B", "BEE");
  async function exported(id) {
    const { download } = await exportDelivery(context, speaking(caller), { id, format: "csv" });
    return (await text(download.bytes))
      .trim()
      .split("\r\n")
      .map((row) => row.split(",").slice(0, 6).join());
  }
  expect(await exported("PO")).toEqual([
    "SKU,Supplier’s code,Product,Barcode,Quantity,Unit cost (USD)",
    "A,'=A,Product,,10,6.00",
    "A,'=A,Product,,2,0.00",
    expect.stringMatching(/^BEE,,Product,.*4006381333931.*,1,$/),
  ]);
  expect((await exported("plain"))[0]).toMatch(/^SKU,Product,/);
});

it("previews exactly what an amendment or a correction then does", async () => {
  const trader = await openTrader(context, { A: 0 });
  const cost = fc.constantFrom(FREE, "6.0000", "7.0000");
  const linesFrom = (min) =>
    fc.uniqueArray(fc.record({ sku: fc.constant("A"), quantity: fc.integer({ min, max: 12 }), unitCost: cost }), {
      minLength: 1,
      selector: ({ unitCost }) => unitCost,
    });
  const step = fc.record({
    kind: fc.constantFrom("receive", "receive", "correct", "correct", "amend", "close"),
    wanted: linesFrom(1),
    restated: linesFrom(0),
    pick: fc.nat(3),
  });
  const levels = async () => {
    const { actual, unsellable, incoming } = await trader.row("A");
    return { there: actual, aside: unsellable, incoming };
  };
  const checked = { amend: 0, correct: 0 };

  async function take(order, { kind, wanted, restated, pick }) {
    const [{ delivery, receipts }, before] = [await order.view(), await levels()];
    if (kind === "close") return trader.closeDelivery(delivery.id);
    if (kind === "receive" || (kind === "correct" && !receipts[0])) {
      const lines = splitArrival(delivery.lines, { quantity: wanted[0].quantity + pick, damaged: pick });
      return order.receive(
        crypto.randomUUID(),
        lines.map((each) => ({ sku: "A", ...each })),
      );
    }
    const receipt = receipts[pick % receipts.length];
    const lines = restated.map((each) => ({ ...each, damaged: Math.min(pick, each.quantity) }));
    const [preview, result] =
      kind === "amend"
        ? [previewAmendment(delivery, wanted), await order.amend({ lines: wanted })]
        : [previewCorrection(delivery, receipt.lines, lines), await order.correct(receipt.id, lines)];
    if (!result.ok) return expect(result.lines).toMatchObject([{ code: "below_received" }]);
    const { there = 0, aside = 0, incoming = 0 } = preview.changes[0] ?? {};
    expect({ ...(await levels()), status: result.delivery.status }).toEqual({
      there: before.there + there,
      aside: before.aside + aside,
      incoming: before.incoming + incoming,
      status: preview.status,
    });
    checked[kind]++;
  }

  const property = fc.asyncProperty(
    linesFrom(1),
    fc.array(step, { minLength: 8, maxLength: 8 }),
    async (lines, steps) => {
      const order = orderOf(trader, crypto.randomUUID());
      await order.send(lines);
      for (const each of steps) await take(order, each);
    },
  );
  await fc.assert(property, { seed: 27, numRuns: 25 });
  expect(Math.min(checked.amend, checked.correct)).toBeGreaterThan(15);
});
