import { CHECKOUTS } from "./support/buyer";
import { expect, test } from "./support/fixtures";

const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString();

for (const checkout of CHECKOUTS) {
  test(`${checkout}: a buyer keeps the last unit through retries and a changed cart`, async ({
    site,
    stockade,
    expectStock,
  }) => {
    const [last, extra] = await site.addLinked(1, 5);
    const unlinked = await site.addProduct(5, { sku: "" });
    const rival = await (await site.buyer(checkout)).add(last);
    const buyer = await (await site.buyer(checkout)).add(last);
    const first = await buyer.buy("later");
    await expectStock(last, 1, 0);
    expect((await rival.pay()).refusal).toContain(last.name);
    expect(await buyer.buy("later")).toBe(first);

    await site.editOrder(first, { status: "failed" });
    await expectStock(last, 1, 1);
    await buyer.buy("later");
    await expectStock(last, 1, 0);

    const second = await (await buyer.add(extra, 2)).buy("later");
    await expectStock(extra, 5, 3);
    const held = (await stockade.ordersOf(last)).filter(({ status }) => status === "held");
    expect(held).toMatchObject([{ version: 2, lines: [{ sku: last.sku }, { sku: extra.sku }] }]);
    if (second !== first) await site.editOrder(first, { status: "cancelled" });
    await expectStock(last, 1, 0);

    const third = await (await buyer.add(unlinked)).buy();
    const reserved = (await site.notes(third)).split("\n").filter((note) => note.includes("Stock hold"));
    expect(reserved).toEqual([expect.stringContaining(unlinked.name)]);
    expect(reserved[0]).not.toContain(last.name);
    expect(await stockade.api(`/skus/${last.sku}`)).toMatchObject({ available: 0, committed: 1 });
    expect(await site.stock(unlinked)).toBe(4);
  });

  test(`${checkout}: a drop's start, quota and limit apply by email`, async ({ site, stockade, expectStock }) => {
    const [shoe, soon] = await site.addLinked(10, 10);
    const drop = { quota: 3, exclusive: true, perBuyerLimit: 2, endsAt: inMinutes(60) };
    await stockade.api("/sales", { ...drop, id: shoe.sku, sku: shoe.sku, startsAt: inMinutes(-1) });
    await stockade.api("/sales", { ...drop, id: soon.sku, sku: soon.sku, startsAt: inMinutes(30) });
    expect((await (await (await site.buyer(checkout)).add(soon)).pay()).refusal).toContain(
      `${soon.name}” goes on sale at`,
    );

    const first = await (await site.buyer(checkout)).add(shoe, 2);
    await first.buy();
    const again = await (await site.buyer(checkout)).add(shoe);
    await again.buy("later");
    again.email = first.email.toUpperCase();
    expect((await again.pay()).refusal).toContain("limited to 2 per customer");
    expect((await (await (await site.buyer(checkout)).add(shoe, 2)).pay()).refusal).toContain(
      `${shoe.name}” has only 1 left`,
    );
    await expectStock(shoe, 10, 8);
  });
}

test("the pay-for-order page holds the stock first, or says what is left", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(2);
  const order = await site.addOrder("pending", [mug, 3]);
  const buyer = await site.buyer("classic");
  expect(await buyer.payForOrder(order)).toContain(`${mug.name}” has only 2 left`);
  expect((await site.order(order.id)).status).toBe("pending");

  await stockade.api("/stock-changes", { id: mug.sku, changes: [{ sku: mug.sku, by: 1 }] });
  await buyer.payForOrder(order);
  expect((await site.order(order.id)).status).toBe("processing");
  await expectStock(mug, 3, 0);
});

test("without Stockade linked products wait, others sell, and steps are kept", async ({
  site,
  stockade,
  expectStock,
}) => {
  const [mug] = await site.addLinked(10);
  const untracked = await site.addProduct(0, { manage_stock: false });
  const orderId = await (await (await site.buyer("block")).add(mug, 3)).buy("later");
  const buyers = await Promise.all(CHECKOUTS.map(async (checkout) => (await site.buyer(checkout)).add(mug)));

  await stockade.kill();
  try {
    for (const buyer of buyers) expect((await buyer.pay()).refusal).toContain("Please try again");
    await (await (await site.buyer("block")).add(untracked)).buy();
    await site.editOrder(orderId, { set_paid: true });
    await site.editOrder(orderId, { status: "completed" });
    await site.refund(orderId, 1, true);
    await site.page.goto("wp-admin/edit.php");
    await expect(site.page.getByText("Stockade is not answering")).toBeVisible();
  } finally {
    await stockade.start();
  }
  await expectStock(mug, 8, 8);
  await buyers[0].buy();
  await expectStock(mug, 8, 7);
});
