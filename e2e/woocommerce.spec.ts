import { expect, expectAccessible, test, testShop } from "./support/seller";

test("an owner gets the WooCommerce plugin, with an address and a key that work", async ({ page, shop }) => {
  await page.goto(shop.url());
  await page.getByRole("link", { name: "Connect WooCommerce" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the plugin" }).click();
  expect((await download).suggestedFilename()).toBe("stockade-woocommerce.zip");
  expect(await (await download).failure()).toBeNull();

  await page.getByRole("button", { name: "Get the address and a key" }).click();
  await page.getByRole("button", { name: "Create key" }).click();
  const shown = (name: string) => page.getByRole("group", { name, exact: true }).locator("code").innerText();
  const plugin = testShop(await shown("Address"), { shopId: String(shop.id), apiKey: await shown("Key") });
  await plugin.addProduct("Mug", { MUG: 5 });
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 5 });
  await expectAccessible(page);
});
