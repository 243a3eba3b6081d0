import { expect, test } from "./support/fixtures";

test("each status leaves the same numbers on both sides", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(10);
  const id = await (await (await site.buyer("classic")).add(mug, 2)).buy("bacs");
  expect(await stockade.api(`/skus/${mug.sku}`)).toMatchObject({ held: 2, committed: 0 });
  for (const [status, actual, available] of [
    ["processing", 10, 8],
    ["cancelled", 10, 10],
    ["processing", 10, 8],
    ["failed", 10, 10],
    ["pending", 10, 8],
    ["completed", 8, 8],
    ["processing", 8, 8],
    ["completed", 8, 8],
    ["cancelled", 10, 10],
    ["completed", 8, 8],
    ["refunded", 8, 8],
  ] as const) {
    await site.editOrder(id, { status });
    await test.step(status, () => expectStock(mug, actual, available));
  }
});

test("refunds restock or are written off, before and after shipping", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(10);
  const { id } = await site.addOrder("processing", [mug, 5]);
  await site.refund(id, 1, true);
  await expectStock(mug, 10, 6);
  await site.refund(id, 1, false);
  await expectStock(mug, 9, 6);
  await site.editOrder(id, { status: "completed" });
  await expectStock(mug, 6, 6);
  await site.refund(id, 1, true);
  await expectStock(mug, 7, 7);
  await site.refund(id, 2, false);
  await expectStock(mug, 7, 7);
  expect((await site.order(id)).status).toBe("refunded");
  expect(await stockade.ordersOf(mug)).toMatchObject([
    { lines: [{ quantity: 5, cancelled: 1, shipped: 4, returned: 4 }] },
  ]);

  // A refund of everything also closes the order, which must not free what is written off.
  for (const restock of [true, false]) await site.refund((await site.addOrder("processing", [mug, 2])).id, 2, restock);
  await expectStock(mug, 5, 5);
});

test("orders are followed through edits by REST and in the admin, and deletion", async ({ site, expectStock }) => {
  const [mug, cup] = await site.addLinked(10, 10);
  const { id, line_items } = await site.addOrder("on-hold", [mug, 2]);
  await site.editOrder(id, { line_items: [{ id: line_items[0].id, quantity: 4 }] });
  await expectStock(mug, 10, 6);
  await site.editOrder(id, { line_items: [{ id: line_items[0].id, product_id: cup.id, quantity: 1 }] });
  await expectStock(mug, 10, 10);
  await expectStock(cup, 10, 9);

  const { page } = site;
  await page.goto(`wp-admin/post.php?action=edit&post=${id}`);
  await expect(page.locator(".stockade-order")).toContainText(`-${id}`);
  await page.locator("#order_line_items tr.item").hover();
  await page.locator("#order_line_items .edit-order-item").click();
  await page.locator("#order_line_items input.quantity").fill("3");
  await page.locator("button.save-action").click();
  await expectStock(cup, 10, 7);
  await page.locator("#order_status").selectOption("wc-processing", { force: true });
  await site.press("Update");
  await expectStock(cup, 10, 7);

  await page.getByRole("link", { name: "Move to Trash" }).click();
  await expectStock(cup, 10, 10);
  await page.locator(".subsubsub .trash a").click();
  await page.locator(`#cb-select-${id}`).check();
  await page.locator("#bulk-action-selector-top").selectOption("Restore");
  await page.locator("#doaction").click();
  await expectStock(cup, 10, 7);
  await site.rest(`DELETE /wc/v3/orders/${id}?force=true`);
  await expectStock(cup, 10, 10);
});

test("a payment that comes after its stock has gone puts the order on hold", async ({
  site,
  stockade,
  expectStock,
}) => {
  const [mug] = await site.addLinked(1);
  const id = await (await (await site.buyer("block")).add(mug)).buy("later");
  const [hold] = await stockade.ordersOf(mug);
  await stockade.api(`/orders/${hold.id}/amendments`, { id: "soon", holdSeconds: 1 });
  await expectStock(mug, 1, 1);
  await stockade.api("/orders", { id: mug.sku, paid: true, lines: [{ sku: mug.sku, quantity: 1 }] });

  await site.editOrder(id, { set_paid: true });
  await expect.poll(async () => (await site.order(id)).status).toBe("on-hold");
  expect(await site.notes(id)).toContain(`${mug.name}” is sold out`);
  await site.openSettings();
  const notice = site.page.locator(".stockade-notice p", { hasText: `#${id} ` });
  await expect(notice).toContainText("could not update the stock");

  await stockade.api("/stock-changes", { id: mug.sku, changes: [{ sku: mug.sku, by: 1 }] });
  await notice.getByRole("link", { name: "Try again" }).click();
  await expectStock(mug, 2, 0);
  await site.editOrder(id, { status: "completed" });
  await expectStock(mug, 1, 0);
  await site.openSettings();
  await expect(notice).toHaveCount(0);
});

test("what ships in Stockade ships once, and returns to its location", async ({ site, stockade, expectStock }) => {
  const [mug] = await site.addLinked(10);
  await stockade.api("/locations", { id: "east", name: "East" });
  await stockade.api("/moves", { id: mug.sku, from: "main", to: "east", lines: [{ sku: mug.sku, quantity: 4 }] });
  const { id } = await site.addOrder("processing", [mug, 3]);
  const [order] = await stockade.ordersOf(mug);
  await stockade.api(`/orders/${order.id}/shipments`, { id: "parcel", location: "east" });
  await site.editOrder(id, { status: "completed" });
  await expectStock(mug, 7, 7);
  await site.refund(id, 1, true);
  await expectStock(mug, 8, 8);
  expect((await stockade.api(`/skus/${mug.sku}`)).levels).toContainEqual(
    expect.objectContaining({ location: "east", units: 2 }),
  );

  await site.editOrder(id, { status: "cancelled" });
  await expect.poll(() => site.notes(id)).toContain("had already shipped in Stockade");
  await expectStock(mug, 8, 8);
});
