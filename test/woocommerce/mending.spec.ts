import { CHECKOUTS } from "./support/buyer";
import { expect, test } from "./support/fixtures";

test("a renamed SKU's stock stays in step, and a refusal names its product", async ({
  site,
  stockade,
  expectStock,
}) => {
  const [mug] = await site.addLinked(10);
  for (const [code, units] of [
    [`${mug.sku}-B`, 7],
    [`${mug.sku}-C`, 4],
    [mug.sku, 1],
    [`${mug.sku}-D`, 2],
  ] as const) {
    await stockade.patch(`/skus/${mug.sku}`, { code });
    const { actual } = await stockade.api(`/skus/${code}`);
    await stockade.api("/stock-changes", { id: code, changes: [{ sku: code, by: units - actual }] });
    await test.step(code, () => expectStock(mug, units, units));
  }
  const order = await site.addOrder("pending", [mug, 3]);
  expect(await (await site.buyer("classic")).payForOrder(order)).toContain(`${mug.name}” has only 2 left`);
});

for (const when of ["before", "after"]) {
  test(`an order placed ${when} a rename is held, paid, shipped and refunded`, async ({
    site,
    stockade,
    expectStock,
  }) => {
    const [mug, cup] = await site.addLinked(10, 10);
    const code = `${mug.sku}-NEW`;
    const rename = () => stockade.patch(`/skus/${mug.sku}`, { code });
    const buyer = await (await (await site.buyer("block")).add(mug, 5)).add(cup);
    if (when === "after") await rename();
    const id = await buyer.buy("later");
    if (when === "before") await rename();
    expect(await buyer.buy("later")).toBe(id);
    await expectStock(mug, 10, 5);
    expect(await stockade.api(`/skus/${code}`)).toMatchObject({ held: 5, committed: 0 });

    await site.editOrder(id, { set_paid: true });
    await expect.poll(() => stockade.api(`/skus/${code}`)).toMatchObject({ held: 0, committed: 5 });
    await site.refund(id, 1, true);
    await expectStock(mug, 10, 6);
    await site.refund(id, 1, false);
    await expectStock(mug, 9, 6);
    await site.editOrder(id, { status: "completed" });
    await expectStock(mug, 6, 6);
    await site.refund(id, 1, true);
    await expectStock(mug, 7, 7);
    await site.refund(id, 1, false);
    await expect
      .poll(() => stockade.ordersOf(mug))
      .toMatchObject([
        {
          status: "shipped",
          lines: expect.arrayContaining([{ sku: code, quantity: 5, cancelled: 1, shipped: 4, returned: 3 }]),
        },
      ]);
    await expectStock(mug, 7, 7);
    await expectStock(cup, 9, 9);
    expect(await site.notes(id)).not.toContain("Stockade");
  });
}

for (const checkout of CHECKOUTS) {
  test(`${checkout}: a paused drop takes no new order, and an edited one applies at once`, async ({
    site,
    stockade,
    expectStock,
  }) => {
    const [shoe, sock] = await site.addLinked(10, 10);
    const sale = `/sales/${shoe.sku}`;
    await stockade.startDrop(shoe);
    const early = await (await site.buyer(checkout)).add(shoe);
    await early.buy("later");
    await stockade.patch(sale, { paused: true });
    await stockade.patch(`/skus/${shoe.sku}`, { code: `${shoe.sku}-NEW` });

    const late = await (await (await site.buyer(checkout)).add(shoe, 2)).add(sock);
    expect((await late.pay()).refusal).toContain(`The sale of “${shoe.name}” is paused.`);
    expect(await site.rest(`GET /wc/v3/orders?product=${shoe.id}&status=processing`)).toEqual([]);
    await expectStock(sock, 10, 10);
    await early.buy();
    await expectStock(shoe, 10, 9);

    const startsAt = new Date(Date.now() + 30 * 60_000).toISOString();
    const items = [shoe, sock].map(({ sku }) => ({ sku, quota: 5 }));
    await stockade.patch(sale, { paused: false, startsAt, items });
    expect((await late.pay()).refusal).toContain(`“${shoe.name}, ${sock.name}” goes on sale at`);
    await stockade.patch(sale, { startsAt: new Date(Date.now() - 60_000).toISOString() });
    await late.buy();
    await expectStock(shoe, 10, 7);
    await expectStock(sock, 10, 9);
  });
}

test("an order paid outside the checkout waits on hold for a paused drop", async ({ site, stockade, expectStock }) => {
  const [shoe] = await site.addLinked(10);
  await stockade.startDrop(shoe);
  await stockade.patch(`/sales/${shoe.sku}`, { paused: true });
  const order = await site.addOrder("pending", [shoe, 2]);
  expect(await (await site.buyer("classic")).payForOrder(order)).toContain(`${shoe.name}” is paused`);
  expect((await site.order(order.id)).status).toBe("pending");

  await site.editOrder(order.id, { status: "processing" });
  await expect.poll(async () => (await site.order(order.id)).status).toBe("on-hold");
  expect(await site.notes(order.id)).toContain("Resume the sale in Stockade");
  await expectStock(shoe, 10, 10);
  await stockade.patch(`/sales/${shoe.sku}`, { paused: false });
  await site.editOrder(order.id, { status: "processing" });
  await expectStock(shoe, 10, 8);
});

test("an undone shipment ships again, or is freed", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(10);
  const { id } = await site.addOrder("completed", [mug, 3]);
  await expectStock(mug, 7, 7);
  await stockade.undoFirstShipment(mug);
  await site.editOrder(id, { customer_note: "Saved again" });
  await expectStock(mug, 10, 7);
  for (const status of ["processing", "completed"]) await site.editOrder(id, { status });
  await expectStock(mug, 7, 7);
  await stockade.undoFirstShipment(mug);
  await site.editOrder(id, { status: "cancelled" });
  await expectStock(mug, 10, 10);
});

for (const [status, actual, available] of [
  ["completed", 4, 4],
  ["cancelled", 8, 8],
] as const) {
  test(`an order that grew after its shipment, which is then undone, is ${status} whole`, async ({
    site,
    stockade,
    expectStock,
  }) => {
    const [mug] = await site.addLinked(10);
    const { id, line_items } = await site.addOrder("completed", [mug, 5]);
    await site.editOrder(id, { status: "processing", line_items: [{ id: line_items[0].id, quantity: 6 }] });
    await expectStock(mug, 5, 4);
    await stockade.undoFirstShipment(mug);
    await site.refund(id, 2, false);
    await expectStock(mug, 8, 4);
    await site.editOrder(id, { status });
    await expectStock(mug, actual, available);
  });
}

test("a return that is undone is not made again", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(10);
  const { id } = await site.addOrder("completed", [mug, 5]);
  await site.refund(id, 2, true);
  await expectStock(mug, 7, 7);
  const [order] = await stockade.ordersOf(mug);
  const { items } = await stockade.api(`/skus/${mug.sku}/ledger`);
  const { reference } = items.find(({ kind }) => kind === "return");
  await stockade.api(`/orders/${order.id}/returns/${reference}/undo`, {});
  await expectStock(mug, 5, 5);

  await stockade.patch(`/skus/${mug.sku}`, { code: `${mug.sku}-NEW` });
  await site.refund(id, 1, true);
  await expectStock(mug, 6, 6);
  await site.editOrder(id, { status: "cancelled" });
  await expectStock(mug, 8, 8);
  expect(await site.notes(id)).toContain("Record a return there if they come back");
});
