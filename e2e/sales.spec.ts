import { expect, expectAccessible, test } from "./support/seller";

test.use({ timezoneId: "Asia/Shanghai" });

const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const phase = (page) => page.getByRole("main").locator("header").getByRole("status");
const figure = (page, name: string) => page.locator(`dt:text-is("${name}") + dd`);
/** As a `datetime-local` input takes it, which is without seconds that are zero. */
const inShanghai = (atMs: number) => new Date(atMs + 8 * 3_600_000).toISOString().slice(0, 19).replace(/:00$/, "");

async function fillSale(page, shop, name: string, product: string): Promise<void> {
  await page.goto(shop.url("/sales"));
  await button(page, "Schedule a sale").click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Product or SKU").fill(product);
  await expect(page.getByRole("list", { name: "Matching products" }).getByRole("listitem")).toHaveCount(1);
  await page.getByRole("button", { name: new RegExp(`^Add .*${product}$`) }).click();
}

test.beforeEach(async ({ shop }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await shop.addProduct("Tee", { "TEE-S": 2, "TEE-M": 10, "TEE-L": 3 });
});

test("takes a three-size drop from scheduled to sold out", async ({ page, shop }) => {
  // On a loaded machine a sale may start before its page is seen. Then another is scheduled, further off.
  let sale = "";
  for (let leadMs = 3_000; !sale; leadMs *= 2) {
    await fillSale(page, shop, `drop-${leadMs}`, "Tee");
    await expect(page.getByLabel("Quota of TEE-L")).toHaveValue("3");
    await page.getByLabel("Quota of TEE-M").fill("5");
    await page.getByLabel("Yes, it is exclusive").check();
    await page.getByLabel("Limit per buyer").fill("11");
    await button(page, "Schedule").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The whole quota is 10");
    await expectAccessible(page);
    await page.getByLabel("Limit per buyer").fill("1");
    await page.getByLabel("Starts").fill(inShanghai(Date.now() + leadMs));
    await button(page, "Schedule").click();
    if ((await phase(page).textContent()) === "Scheduled") sale = `drop-${leadMs}`;
    else await shop.api(`/sales/drop-${leadMs}/end`, {});
  }
  await expect(phase(page)).toHaveText("Live");

  const buy = (sku: string, buyer: string, paid = false) =>
    shop.api("/orders", { id: `${sku} ${buyer}`, buyer, paid, lines: [{ sku, quantity: 1 }] });
  const rush = (sku: string) => Promise.allSettled(Array.from({ length: 6 }, (_, n) => buy(sku, `${sku}-fan-${n}`)));
  const size = (sku: string) => page.getByRole("table", { name: "Sold by SKU" }).getByRole("row", { name: sku });
  await buy("TEE-M", "eager", true);
  await expect(buy("TEE-L", "eager")).rejects.toThrow("buyer_limit");
  await rush("TEE-S");
  await expect(size("TEE-S")).toContainText("Sold out");
  await expect(size("TEE-M")).toContainText("1 of 5");
  await expect(phase(page)).toHaveText("Live");
  await Promise.all(["TEE-M", "TEE-L"].map(rush));

  await expect(phase(page)).toHaveText("Sold out");
  for (const [name, value] of Object.entries({ Sold: "10", Paid: "1", Left: "0", Refused: "10" })) {
    await expect(figure(page, name)).toHaveText(value);
  }
  await expect(page.getByText(/^Recent peak \d+$/)).toBeVisible();
  await expectAccessible(page);

  await button(page, "Rehearse").click();
  await expect(page.getByRole("dialog")).toContainText("copies of all 3 SKUs");
  await button(page, "Start the rehearsal").click();
  const rehearsed = page.getByRole("dialog").getByRole("list", { name: "Sold by SKU" }).getByRole("listitem");
  await expect(rehearsed).toHaveText([/TEE-S0 of 0/, /TEE-M5 of 5/, /TEE-L0 of 0/]);
  await button(page, "Close").click();

  await page.getByRole("main").getByRole("link", { name: "Orders" }).click();
  await expect(page.getByRole("table", { name: "Orders" }).getByRole("link")).toHaveCount(10);
  await page.goto(shop.url("/sales"));
  await expect(page.getByRole("row", { name: sale })).toContainText("TEE-L: sold out");
});

test("refuses an end in the past, rehearses a sale, and calls it off", async ({ page, shop }) => {
  await fillSale(page, shop, "spring", "Mug");
  await page.getByLabel("Quota of MUG").fill("10");
  await page.getByLabel("No, they also sell as usual").check();
  await page.getByLabel("Limit per buyer").fill("1");
  await page.getByLabel("Starts").fill("2020-01-01T10:00");
  await page.getByLabel("Ends").fill("2020-01-01T11:00");
  await button(page, "Schedule").click();
  await expect(page.getByText("This time has already passed.")).toBeVisible();
  await page.getByLabel("Starts").fill("2100-01-01T10:00");
  await page.getByLabel("Ends").fill("2100-01-01T11:00");
  await button(page, "Schedule").click();
  await expect(phase(page)).toHaveText("Scheduled");
  expect(await shop.api("/sales/spring")).toMatchObject({
    exclusive: false,
    startsAt: "2100-01-01T02:00:00.000Z",
    perBuyerLimit: 1,
  });

  await button(page, "Rehearse").click();
  await expect(page.getByRole("dialog")).toContainText("a quota of 10, and at most 1 per buyer");
  await button(page, "Start the rehearsal").click();
  await expect(figure(page.getByRole("dialog"), "Sold")).toHaveText("10");
  await button(page, "Close").click();
  await expect(figure(page, "Sold")).toHaveText("0");

  await button(page, "Call off").click();
  await button(page, "End sale").click();
  await expect(phase(page)).toHaveText("Called off");
  await page.getByRole("main").getByRole("link", { name: "Sales" }).click();
  await expect(page.getByRole("row", { name: "spring" })).toContainText("Called off");
});

test("a sale whose SKU is archived does not show as live", async ({ page, shop, services }) => {
  await shop.api("/sales", {
    id: "drop",
    sku: "MUG",
    quota: 5,
    startsAt: "2020-01-01T00:00:00Z",
    endsAt: "2100-01-01T00:00:00Z",
  });
  // As the first release could leave it.
  await services.dbOf(shop).$client.query("UPDATE skus SET archived = TRUE WHERE shop_id = ?", [shop.id]);
  await page.goto(shop.url("/sale?id=drop"));
  await expect(phase(page)).toHaveText("SKU archived");
  await expect(page.getByText("this sale refuses every order")).toBeVisible();
});
