// What a screen says is known to be so, and names what the seller needs for the next step.
import { shopOf } from "../test/shops";
import { expect, expectAccessible, test } from "./support/seller";

const button = (scope, name: string) => scope.getByRole("button", { name, exact: true });
const line = (sku: string, quantity: number) => ({ sku, quantity });

test.beforeEach(({ shop }) => shop.addProduct("Tee", { "TEE-S": 50, "TEE-M": 40 }));

test("a reason goes with the counts that it was chosen for, and a write-off is called one", async ({ page, shop }) => {
  const [count, reason] = [page.getByLabel("Actual of TEE-M"), page.getByLabel("Reason")];
  const bar = page.getByRole("region").filter({ has: reason });
  await page.goto(shop.url("/inventory"));
  for (const end of ["Discard", "Save"]) {
    await count.fill("-2");
    await expect(reason).toHaveValue("correction");
    await reason.selectOption("Damaged");
    await bar.getByRole("button", { name: end }).last().click();
    await expect(reason).toHaveCount(0);
  }
  await count.fill("+24");
  await expect(reason).toHaveValue("correction");
  await reason.selectOption("Damaged");
  await button(bar, "Save").click();
  await expect(bar).toContainText("TEE-M would gain units");
  await reason.selectOption("Correction");
  await button(bar, "Save").click();
  await expect(reason).toHaveCount(0);

  await page.goto(shop.url("/activity?kind=adjust"));
  await expect(page.getByRole("row")).toHaveText([/What/, /Adjusted.*Correction.*\+24/, /Written off.*Damaged.*−2/]);
  const file = await page.request.get(shop.url("/data/ledger-export?format=csv&kind=adjust"));
  expect(await file.text()).toMatch(/Adjusted,24.*Written off,-2/s);
});

test("Reorder says when it has little to go by, and when it is still counting", async ({ page, shop, services }) => {
  await shop.api("/orders", { id: "o", paid: true, lines: [line("TEE-S", 50)] });
  await page.goto(shop.url());
  await expect(page.getByText("New: only 1 day of sales to go by").first()).toBeVisible();
  await page.goto(shop.url("/reorder"));
  await expect(page.getByRole("row", { name: "TEE-S" })).toContainText(
    /Little to go by.*Sold 50 in a single day in stock\. That is too little.*order 50\./,
  );
  await expectAccessible(page);

  const advice = page.getByRole("cell", { name: /order \d/ });
  const counting = page.getByText("still being counted, so these quantities are not final");
  await services.placement.siteOf(shop.shard).db.transaction(async (tx) => {
    // As a long count does.
    for (const table of ["demand_cursors", "sold_cursors"])
      await tx.execute(`SELECT 1 FROM ${table} WHERE shop_id = ${shop.id} FOR UPDATE`);
    await shop.api("/orders", { id: "later", paid: true, lines: [line("TEE-M", 40)] });
    await page.goto(shop.url());
    await expect(page.getByText("Counting the latest sales…")).toHaveCount(1);
    await page.goto(shop.url("/reorder"));
    await expect(counting).toBeVisible();
    await expect(advice).toHaveText([/order 50/]);
  });
  await expect(advice).toHaveText([/order 50/, /order 40/]);
  await expect(counting).toHaveCount(0);
});

test("a sold-out refusal names the size", async ({ page, shop }) => {
  const items = ["TEE-S", "TEE-M"].map((sku) => ({ sku, quota: 1 }));
  const times = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
  await shop.api("/sales", { id: "drop", items, exclusive: true, ...times });
  await shop.api("/orders", { id: "first", lines: [line("TEE-M", 1)] });
  await page.goto(shop.url("/orders"));
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("TEE-M");
  await button(page, "Place order").click();
  await expect(page.getByText("The sale “drop” has 0 of TEE-M left, and the order needs 1.")).toBeVisible();
});

test("a seller's own last receipt raises no warning, and no toast or menu is printed", async ({ page, shop }) => {
  for (const id of ["mine", "theirs"])
    await shop.api("/deliveries", { id, to: "main", supplier: "Acme", lines: [line("TEE-S", 5)] });
  await page.goto(shop.url("/delivery?id=mine&receive=1"));
  // The warning could show for a moment only.
  await page.evaluate(() => {
    const look = () => document.body.textContent.includes("closed in the meantime. The 5") && console.error("Warned");
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  await button(page, "Fill in all that is left").click();
  await button(page, "Receive 5 units").click();
  // Its place stays when a toast has gone.
  const toasts = await page.locator("[aria-live]", { hasText: "Received 5 units" }).elementHandle();
  await button(page, "Export").click();
  await expect(page.getByRole("menu")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  expect(await toasts.evaluate((place) => place.checkVisibility())).toBe(false);
  await expect(page.locator("body")).toHaveText(/^Purchase order mine.*Total\s+5$/s, { useInnerText: true });
  await page.emulateMedia({ media: "screen" });

  await page.goto(shop.url("/delivery?id=mine&receive=1"));
  await expect(button(page, "Print")).toBeVisible();

  await page.goto(shop.url("/delivery?id=theirs&receive=1"));
  await page.getByLabel("Arrived of TEE-S").fill("2");
  await shop.api("/deliveries/theirs/close", {});
  await expect(page.getByText("closed in the meantime. The 2 units that you entered were not received.")).toBeVisible();
});

test("the orders of a product are listed under its name, also once they have shipped", async ({ page, shop }) => {
  for (const id of ["gone", "owed"]) await shop.api("/orders", { id, paid: true, lines: [line("TEE-S", 1)] });
  await shop.api("/orders/gone/shipments", { id: "s" });
  const { productId } = await shop.api("/skus/TEE-S");
  const listed = page.getByRole("table", { name: "Orders" }).getByRole("link");
  await page.goto(shop.url(`/orders?status=open&product=${productId}`));
  await expect(listed).toHaveText(["owed"]);
  await button(page, "Shipped").click();
  await expect(listed).toHaveText(["gone"]);
  await expect(button(page, "Remove the filter Product: Tee")).toBeVisible();
});

test("a search points to the view that has what it looks for", async ({ page, shop, services }) => {
  await services.engine.archiveSkus({ shop: await shopOf(services, shop.id), actor: "cli" }, ["TEE-M"]);
  await page.goto(shop.url("/inventory?q=tee-m"));
  await expect(page.getByText("An archived SKU does.")).toBeVisible();
  await button(page, "Look in Archived").click();
  await expect(page.locator('[data-sku="TEE-M"]')).toBeVisible();
  await page.getByRole("searchbox").fill("tee-s");
  await button(page, "Look in All").click();
  await expect(page.locator('[data-sku="TEE-S"]')).toBeVisible();

  await page.goto(shop.url("/orders"));
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("TEE-M");
  await expect(page.getByText("Only an archived SKU matches.")).toBeVisible();

  await shop.addProduct("New tee", { "TEE-M2": 1 });
  await page.goto(shop.url("/inventory?q=tee-m"));
  await expect(page.getByText("TEE-M itself is archived.")).toBeVisible();
});

test("whoever invites someone is told that Read-only sees costs", async ({ page, shop }) => {
  await page.goto(shop.url("/settings/team"));
  await button(page, "Invite").click();
  await expect(page.getByRole("dialog").locator("label", { hasText: "Read-only" })).toContainText("including costs");
});

test("writing off more than there is blames no order", async ({ page, shop }) => {
  await shop.addProduct("Towel", { TOWEL: 3 });
  await page.goto(shop.url("/inventory"));
  await button(page, "Actions for TOWEL").click();
  await page.getByRole("menuitem", { name: "Write units off" }).click();
  await page.getByRole("dialog").getByLabel("Units").fill("500");
  await button(page, "Write off").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("TOWEL has only 3 units for sale.");
});

test("a refusal stands while its read is asked again", async ({ page, shop, pageProblems }) => {
  let asked = 0;
  // The second try is left on its way.
  await page.route("**/data/sale?*", (route) => ++asked === 1 && route.continue());
  await page.goto(shop.url("/sale?id=nope"));
  await expect.poll(() => asked).toBe(2);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("That sale could not be found.");
  expect(pageProblems.splice(0)).toEqual([expect.stringContaining("status of 404")]);
});

test("a filter that is not valid can be cleared", async ({ page, shop }) => {
  await page.goto(shop.url("/orders?status=zz"));
  const alert = page.getByRole("main").getByRole("alert");
  await expect(alert).toContainText("a filter is not valid");
  await button(alert, "Clear filters").click();
  await expect(page).toHaveURL(/\/orders$/);
  await expect(alert).toHaveCount(0);
});
