import { expect, expectAccessible, test } from "./support/seller";

test("a comparison survives a reload, and gives each strategy's verdict with its reason", async ({ page, shop }) => {
  await page.goto(shop.url("/simulator"));
  await page.getByRole("button", { name: "Select none" }).click();
  for (const name of [/^unguarded-sql/, /^row-lock/, /^cas/, /^engine/]) {
    await page.getByRole("checkbox", { name }).check();
  }
  await page.getByRole("switch", { name: "Redis loses its data in mid-sale" }).check();
  await page.getByRole("button", { name: "Compare 4 strategies" }).click();
  await page.waitForURL(/run=\d+/);
  await page.reload();

  const result = (name) => page.getByRole("rowgroup").filter({ has: page.getByRole("rowheader", { name }) });
  await expect(result("unguarded-sql Oversold")).toContainText("Sold 50 units more than it had. Nothing looks at");
  await expect(result("row-lock Exact")).toContainText("Sold exactly 50 units");
  await expect(result("cas Undersold")).toContainText("Turned buyers away");
  await expect(result("engine Exact")).toContainText("reloading Redis from MySQL lost nothing");
  await expect(page.getByRole("table", { name: "Runs" })).toContainText("Finished");
  await expect(page.getByRole("figure", { name: "Units sold" })).toContainText("unguarded-sql100");
  await expectAccessible(page);
});

test("settings outlast a reload, and a stopped strategy is not called exact", async ({ page, shop }) => {
  await page.goto(shop.url("/simulator"));
  await page.getByRole("button", { name: "Select none" }).click();
  await page.getByRole("checkbox", { name: /^redis-decr/ }).check();
  await page.getByLabel("Stock", { exact: true }).fill("100000");
  await page.getByLabel("Tries each").fill("5000");
  await page.getByRole("switch").check();
  await page.reload();
  await expect(page.getByLabel("Tries each")).toHaveValue("5000");
  await page.getByRole("button", { name: "Run it" }).click();
  await expect(page.getByText(/^redis-decr: [1-9]/)).toBeVisible();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(page.getByRole("rowheader", { name: "redis-decr" })).toHaveText("redis-decr Stopped");
  await expect(page.getByRole("table", { name: "Runs" })).toContainText("Redis loses its data in mid-sale");
});
