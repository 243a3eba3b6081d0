import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader, times } from "../../../test/trader";
import { DAY_MS } from "../../stock/limits";
import { editSkus } from "../catalogue/edit-skus";
import { discardDraft, saveDraft, sendDraft } from "./drafts";
import { exportDelivery } from "./export-delivery";
import { readLines } from "./read-lines";
import { findDue, readDeliveryList, readDraftView } from "./read-screens";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const draftOf = (draftId, version, quantity, rest = {}) => ({
  draftId,
  version,
  editor: crypto.randomUUID(),
  content: {
    to: "main",
    from: null,
    supplier: "Acme",
    expectedAt: null,
    note: null,
    lines: [{ sku: "A", quantity, unitCost: null }],
    ...rest,
  },
});

it("numbers drafts apart, saves a repeat once, and lets no edit overwrite another", async () => {
  const { caller, row } = await openTrader(context, { A: 10 });
  const saved = await times(6, (n) => saveDraft(context, caller, draftOf(`d${n % 3}`, 0, 1)));
  expect([...new Set(saved.map(({ draft }) => draft.id))].sort()).toEqual(["PO-1001", "PO-1002", "PO-1003"]);

  const edits = await times(2, (n) => saveDraft(context, caller, draftOf("d0", 1, 5 + n)));
  expect(edits.map((edit) => edit.draft?.version ?? edit.code).sort()).toEqual([2, "id_reused"]);
  for (const _ of [1, 2]) expect(await discardDraft(context, caller, { draftId: "d1" })).toEqual({ ok: true });
  expect(await sendDraft(context, caller, draftOf("d1", 1, 1))).toMatchObject({ code: "id_reused" });
  expect(await readDeliveryList(context, caller, { status: "draft" })).toMatchObject({ drafts: 2 });
  expect((await row("A")).incoming).toBe(0);
});

it("sends a draft once, under an id that no program has taken", async () => {
  const trader = await openTrader(context, { A: 10, B: 0 });
  const { caller } = trader;
  await trader.send("PO-1001", { A: 1, B: 50 }, { to: "main", supplier: "Other" });
  expect((await saveDraft(context, caller, draftOf("d", 0, 7))).draft.id).toBe("PO-1002");
  await trader.send("PO-1002", { A: 2 }, { to: "main", supplier: "Other" });
  const sent = await times(4, () => sendDraft(context, caller, draftOf("d", 1, 40)));
  expect(sent.map(({ draft }) => `${draft.id} ${draft.state}`)).toEqual(Array(4).fill("PO-1003 sent"));

  await trader.receive("PO-1003", "r", { A: 10 });
  const { items, sku, drafts } = await readDeliveryList(context, caller, { status: "open", sku: "a" });
  expect([items.map(({ left }) => left), sku, drafts]).toEqual([[30, 2, 1], { code: "A", incoming: 33 }, 0]);
  expect(await discardDraft(context, caller, { draftId: "d" })).toMatchObject({ code: "id_reused" });
});

it("keeps a refused draft open to edits, and one in doubt only to be sent again", async () => {
  const trader = await openTrader(context, { A: 10 });
  const { caller } = trader;
  const transfer = (version, quantity) =>
    draftOf("t", version, quantity, { from: "main", to: "set-aside", supplier: null });
  expect(await sendDraft(context, caller, { ...transfer(0, 11), editor: "page" })).toMatchObject({
    code: "location_short",
  });
  expect((await readDraftView(context, caller, { draftId: "t" })).draft).toMatchObject({ state: "draft", version: 1 });
  expect((await sendDraft(context, caller, { ...transfer(0, 4), editor: "page" })).draft).toMatchObject({
    id: "TR-1001",
    state: "sent",
  });

  // As a server leaves it that dies once the engine has answered.
  await trader.query("UPDATE delivery_drafts SET state = 'sending' WHERE shop_id = ?", [trader.shop.id]);
  expect(await sendDraft(context, caller, transfer(2, 5))).toMatchObject({ code: "id_reused" });
  expect((await sendDraft(context, caller, transfer(2, 4))).draft.state).toBe("sent");
  expect(await trader.level("A")).toBe("6/6");
});

it("finds the open deliveries that may be late, longest overdue first", async () => {
  const trader = await openTrader(context, { A: 1 });
  const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
  const times = { day: inDays(-1).slice(0, 10), time: inDays(-3), done: inDays(-9), soon: inDays(3), open: null };
  for (const [id, expectedAt] of Object.entries(times)) {
    await trader.send(id, { A: 1 }, { to: "main", supplier: "Acme", expectedAt });
  }
  await trader.receive("done", "all");
  expect((await findDue(context.db, trader.shop.id, Date.now())).map(({ id }) => id)).toEqual(["time", "day"]);
});

it("reads the same lines from a list however it is written, and from its own export", async () => {
  const trader = await openTrader(context, { "MUG 2": 0, "007": 0 });
  const { caller } = trader;
  await editSkus(context, caller, { skus: [{ code: "007", barcodes: ["4006381333931"] }] });
  async function read(bytes) {
    const { lines, skipped, problem } = await readLines(context, caller, { bytes: Buffer.from(bytes) });
    return problem ?? [...lines.map(({ facts, quantity, unitCost }) => [facts.sku, quantity, unitCost]), ...skipped];
  }
  const lines = [
    { sku: "MUG 2", quantity: 1200, unitCost: "1.125" },
    { sku: "007", quantity: 2, unitCost: "4.5" },
  ];
  await trader.send("po", {}, { to: "main", supplier: "=Acme", lines });
  const exported = async (format) => {
    const header = (name) => ({ unitCost: "Unit cost (USD)" })[name] ?? name;
    const { download } = await exportDelivery(context, caller, { id: "po", format, header, nameLocation: String });
    return buffer(download.bytes);
  };
  for (const file of [
    "mug 2\t1200\t1.125\n007\t2\t$4.50",
    "MUG 2;1.200;1,125\r\n\r\n4006381333931;1;4,50\r\n007;1;",
    'Spring order\nProduct,Price,Order qty,Item code\nMug,1.125,"1,200",MUG 2\nCup,9,,CUP\nSpy,4.5,2,007',
    "商品编码,采购数量,单价（元）\nMUG 2,1200,1.1250\n007,2,4.5",
    await exported("xlsx"),
    await exported("csv"),
  ]) {
    expect(await read(file)).toEqual([
      ["MUG 2", 1200, "1.1250"],
      ["007", 2, "4.5000"],
    ]);
  }
  expect(await read("MUG 2\nMUG 2 x3\n007 5\n007")).toEqual([
    ["MUG 2", 4, null],
    ["007", 6, null],
  ]);
  expect(await read("007\t1\t3\nCUP\t1\n007\t-1\n007\t1\t1,250\n007\t1\t-2\n007\t1\t4")).toEqual([
    ["007", 1, "3.0000"],
    { row: 2, text: "CUP", why: "unknown_sku" },
    { row: 3, text: "-1", why: "bad_quantity" },
    { row: 4, text: "1,250", why: "ambiguous" },
    { row: 5, text: "-2", why: "negative" },
    { row: 6, text: "4", why: "other_cost" },
  ]);
  expect(await read("MUG 2\t\n007\t5")).toEqual([["007", 5, null]]);
  expect(await read("007，5\n007: 2")).toEqual([["007", 7, null]]);
  expect(await read("007 5\n007 1,000")).toEqual([["007", 5, null], { row: 2, text: "007 1", why: "unknown_sku" }]);
  for (const text of ["007,40,4,50", "007,1,000", "007,1,200,4.50"]) {
    expect(await read(`007,2,3\n${text}`)).toEqual([["007", 2, "3.0000"], { row: 2, text, why: "cut" }]);
  }
  expect(await read("SKU,Quantity\n007,1,200")).toEqual([{ row: 2, text: "007,1,200", why: "cut" }]);
  expect(await read("\n")).toEqual({ kind: "empty" });
});
