import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader, times } from "../../../test/trader";
import { DAY_MS } from "../../stock/limits";
import { discardDraft, saveDraft, sendDraft } from "./drafts";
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
  expect((await findDue(context.dbOf(trader.shop), trader.shop.id, Date.now())).map(({ id }) => id)).toEqual([
    "time",
    "day",
  ]);
});
