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
