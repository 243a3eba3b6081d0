import { expect, test } from "./support/fixtures";

test("a wrong address or key is explained, and the good ones stay", async ({ site, stockade }) => {
  await site.connect(stockade.address, "stk_wrong");
  await expect(site.page.getByRole("alert")).toContainText("does not accept the key");
  await site.connect(`${stockade.address}/elsewhere`, stockade.apiKey);
  await expect(site.page.getByRole("alert")).toContainText("not at that address");
  await expect(site.page.getByLabel("Address", { exact: true })).toHaveValue(stockade.address);
  await site.connect(stockade.url("/connections"), stockade.apiKey);
  await expect(site.page.getByLabel("Address", { exact: true })).toHaveValue(stockade.address);
  await expect(site.page.locator(".stockade-settings").getByRole("alert")).toHaveCount(0);
});

test("the preview changes nothing, and linking counts open orders once", async ({ site, stockade, expectStock }) => {
  const same = await site.addProduct(5, { sku: `é ${Date.now()}/a&b` });
  const differing = await site.addProduct(7);
  const spread = await site.addProduct(7);
  const fresh = await site.addProduct(10, { sku: String(Date.now()) });
  const noSku = await site.addProduct(3, { sku: "" });
  const backordered = await site.addProduct(3, { backorders: "yes" });
  const attributes = [{ name: "Size", variation: true, options: ["S", "M"] }];
  const shirt = await site.addProduct(6, { type: "variable", attributes });
  const small = await site.addProduct(4, { attributes: [{ name: "Size", option: "S" }] }, shirt);
  const medium = await site.addProduct(0, { attributes: [{ name: "Size", option: "M" }], manage_stock: false }, shirt);
  await stockade.addProduct("Known", { [same.sku.toUpperCase()]: 5, [differing.sku]: 9, [spread.sku]: 9 });
  await stockade.api("/locations", { id: "annex", name: "Annex" });
  await stockade.api("/moves", { id: "1", from: "main", to: "annex", lines: [{ sku: spread.sku, quantity: 2 }] });
  const done = await site.addOrder("completed", [fresh, 2]);
  const paid = await site.addOrder("processing", [fresh, 3]);
  await site.addOrder("on-hold", [fresh, 1]);
  await (await (await site.buyer("classic")).add(fresh)).buy("later");

  await site.openSettings();
  const groups = { matched: same, differing, created: small, no_sku: noSku, backorders: backordered };
  for (const [group, { sku, name }] of Object.entries(groups)) {
    await expect(site.page.locator(`#stockade-${group}`)).toContainText(sku || name);
  }
  await expect(site.page.locator("#stockade-orders")).toContainText(`#${paid.id}`);
  expect((await stockade.api(`/skus?code=${fresh.sku}`)).missing).toEqual([fresh.sku]);
  expect(await site.stock(differing)).toBe(7);

  await site.page.getByLabel("Use WooCommerce’s").check();
  await site.confirm();
  await expectStock(fresh, 8, 3);
  await expectStock(differing, 7, 7);
  await expectStock(spread, 9, 9);

  await site.editOrder(done.id, { customer_note: "Saved again" });
  await site.editOrder(paid.id, { status: "completed" });
  await expectStock(fresh, 5, 3);
  await site.refund(done.id, 1, true);
  await expectStock(fresh, 6, 4);

  const buyer = await site.buyer("block");
  for (const product of [same, small, medium, noSku]) await buyer.add(product);
  const mixed = await buyer.buy();
  await expectStock(same, 5, 4);
  await expectStock(small, 4, 3);
  await expectStock(shirt, 6, 5);
  expect(await site.stock(noSku)).toBe(2);
  await site.editOrder(mixed, { status: "cancelled" });
  await expectStock(same, 5, 5);
  expect(await site.stock(noSku)).toBe(3);
});

test("the stock follows Stockade, and no edit of it is silently lost", async ({ site, stockade, expectStock }) => {
  const { page } = site;
  const [mug] = await site.addLinked(5);
  await page.goto(`wp-admin/post.php?action=edit&post=${mug.id}`);
  await page.locator(".inventory_tab a").click();
  await expect(page.locator("#_stock")).toBeDisabled();
  await expect(page.getByRole("link", { name: "Edit in Stockade" })).toBeVisible();
  await stockade.api("/stock-changes", { id: mug.sku, changes: [{ sku: mug.sku, by: 3 }] });
  await expectStock(mug, 8, 8);
  await site.press("Update");
  await expect(page.getByText("Product updated.")).toBeVisible();
  await expect(page.locator("#woocommerce_errors")).toHaveCount(0);
  await expect(page.locator(".stockade-notice").getByText(mug.sku)).toHaveCount(0);
  await expectStock(mug, 8, 8);

  await expect(site.rest(`PUT /wc/v3/products/${mug.id}`, { stock_quantity: 99 })).rejects.toThrow(
    /409.*not set to 99/,
  );
  await site.bulkEditStock(mug, "Increase existing stock by:", 2);
  await expectStock(mug, 10, 10);
  await site.bulkEditStock(mug, "Change to:", 50);
  await expectStock(mug, 10, 10);
  await expect(page.getByText(`The stock of ${mug.sku} was not set to 50`)).toBeVisible();
  await page.locator(`#post-${mug.id}`).hover();
  await page.locator(`#post-${mug.id} .editinline`).click();
  await expect(page.locator(`#edit-${mug.id} input[name=_stock]`)).toBeDisabled();
  await page.locator(".stockade-notice").getByRole("link", { name: "Dismiss" }).last().click();
  await expect(page.getByText("was not set to 50")).toHaveCount(0);
});

test("a staging copy neither writes to the shop nor sells blind", async ({ site, expectStock }) => {
  const [mug] = await site.addLinked(5);
  const copy = { "x-staging-copy": "1" };
  expect((await (await (await site.buyer("block", copy)).add(mug)).pay()).refusal).toContain("try again");
  const settings = await site.page.request.get("wp-admin/admin.php?page=stockade", { headers: copy });
  expect(await settings.text()).toContain("This is a copy: let it keep its own stock");
  await expectStock(mug, 5, 5);
});

test("deactivating hands the stock back, and linking again counts nothing twice", async ({ site, expectStock }) => {
  const [mug] = await site.addLinked(20);
  const paid = await site.addOrder("processing", [mug, 2]);
  const done = await site.addOrder("completed", [mug, 3]);
  const kept = await site.addOrder("processing", [mug, 1]);
  const unpaid = await (await (await site.buyer("block")).add(mug, 4)).buy("later");
  await expectStock(mug, 17, 10);

  await site.setPlugin("inactive");
  expect(await site.stock(mug)).toBe(14);
  await site.editOrder(unpaid, { set_paid: true });
  await site.editOrder(paid.id, { status: "cancelled" });
  await site.editOrder(kept.id, { status: "completed" });
  expect(await site.stock(mug)).toBe(12);

  await site.setPlugin("active");
  await site.link();
  await expectStock(mug, 16, 12);
  await site.setPlugin("inactive");
  await site.refund(done.id, 1, true);
  expect(await site.stock(mug)).toBe(13);
  await site.setPlugin("active");
  await site.openSettings();
  await site.page.getByLabel("Use WooCommerce’s").check();
  await site.confirm();
  await site.editOrder(done.id, { customer_note: "Saved again" });
  await site.refund(done.id, 1, true);
  await expectStock(mug, 18, 14);
});
