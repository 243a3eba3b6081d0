import { expect, expectAccessible, test } from "./support/seller";

test.use({ timezoneId: "Asia/Shanghai" });

const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const phase = (page) => page.getByRole("main").locator("header").getByRole("status");
const figure = (page, name: string) => page.locator(`dt:text-is("${name}") + dd`);
/** As a `datetime-local` input takes it, which is without seconds that are zero. */
const inShanghai = (atMs: number) => new Date(atMs + 8 * 3_600_000).toISOString().slice(0, 19).replace(/:00$/, "");

async function fillSale(page, shop, name: string): Promise<void> {
  await page.goto(shop.url("/sales"));
  await button(page, "Schedule a sale").click();
  await page.getByLabel("Name").fill(name);
  await page.getByRole("combobox", { name: "SKU" }).fill("mug");
  await page.getByLabel("Quota").fill("10");
  await page.getByLabel("Limit per buyer").fill("1");
}

test.beforeEach(({ shop }) => shop.addProduct("Mug", { MUG: 40 }));

test("takes a sale from scheduled to sold out", async ({ page, shop }) => {
  // On a loaded machine a sale may start before its page is seen. Then another is scheduled, further off.
  let sale = "";
  for (let leadMs = 3_000; !sale; leadMs *= 2) {
    await fillSale(page, shop, `drop ${leadMs}`);
    await page.getByLabel("Starts").fill(inShanghai(Date.now() + leadMs));
    await button(page, "Schedule").click();
    if ((await phase(page).textContent()) === "Scheduled") sale = `drop ${leadMs}`;
  }
  await expect(phase(page)).toHaveText("Live");

  const buy = (id: string, buyer: string, paid = false) =>
    shop.api("/orders", { id, sale, buyer, paid, lines: [{ sku: "MUG", quantity: 1 }] });
  await buy("first", "eager", true);
  await expect(buy("second", "eager")).rejects.toThrow("buyer_limit");
  await expect(figure(page, "Left")).toHaveText("9");
  await Promise.allSettled(Array.from({ length: 25 }, (_, number) => buy(`o${number}`, `buyer${number}`)));

  await expect(phase(page)).toHaveText("Sold out");
  for (const [name, value] of Object.entries({ Sold: "10", Paid: "1", Left: "0", Refused: "17" })) {
    await expect(figure(page, name)).toHaveText(value);
  }
  await expect(page.getByText(/^Recent peak \d+$/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("main").getByRole("link", { name: "Orders" }).click();
  await expect(page.getByRole("table", { name: "Orders" }).getByRole("link")).toHaveCount(10);
});

test("refuses an end in the past, rehearses a sale, and calls it off", async ({ page, shop }) => {
  await fillSale(page, shop, "spring");
  await page.getByLabel("Starts").fill("2020-01-01T10:00");
  await page.getByLabel("Ends").fill("2020-01-01T11:00");
  await button(page, "Schedule").click();
  await expect(page.getByText("This time has already passed.")).toBeVisible();
  await page.getByLabel("Starts").fill("2100-01-01T10:00");
  await page.getByLabel("Ends").fill("2100-01-01T11:00");
  await button(page, "Schedule").click();
  await expect(phase(page)).toHaveText("Scheduled");
  expect(await shop.api("/sales/spring")).toMatchObject({ startsAt: "2100-01-01T02:00:00.000Z", perBuyerLimit: 1 });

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
  await services.db.$client.query("UPDATE skus SET archived = TRUE WHERE shop_id = ?", [shop.id]);
  await page.goto(shop.url("/sale?id=drop"));
  await expect(phase(page)).toHaveText("SKU archived");
  await expect(page.getByText("this sale refuses every order")).toBeVisible();
});
