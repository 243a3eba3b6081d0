import { execa } from "execa";
import { expect, expectAccessible, test } from "./support/seller";

test("an owner makes a key, pastes its curl line, and revokes it", async ({ page, shop, server }) => {
  await shop.addProduct("Mug", { "MUG-BLUE": 40 });
  await page.goto(shop.url("/settings/keys"));
  const dialog = page.getByRole("dialog");
  await expect(async () => {
    await page.getByRole("button", { name: "Create key" }).click({ timeout: 1_000 });
    await expect(dialog).toBeVisible({ timeout: 1_000 });
  }).toPass();
  await dialog.getByLabel("Name").fill("Reports");
  await dialog.getByLabel("Access").selectOption("Read-only");
  await dialog.getByRole("button", { name: "Create key" }).click();

  const key = await dialog.getByRole("group", { name: "Key", exact: true }).locator("code").innerText();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await dialog.getByRole("group", { name: "Try it" }).getByRole("button", { name: "Copy" }).click();
  await expect(dialog.getByRole("button", { name: "Copied" })).toBeVisible();
  const curlLine = await page.evaluate(() => navigator.clipboard.readText());
  const paste = async () => JSON.parse((await execa("sh", ["-c", curlLine], { env: { no_proxy: "*" } })).stdout);
  expect((await paste()).items).toMatchObject([{ code: "MUG-BLUE", actual: 40 }]);
  const write = await fetch(`${server.url}/api/v1/skus/MUG-BLUE`, {
    method: "DELETE",
    headers: { authorization: `Bearer ${key}` },
  });
  expect(write.status).toBe(403);
  await expectAccessible(page);

  await dialog.getByRole("button", { name: "Done" }).click();
  const row = page.getByRole("row", { name: /Reports/ });
  await expect(row).toContainText(`stk_…${key.slice(-4)}`);
  expect(await (await page.request.get(shop.url("/data/keys"))).text()).not.toContain(key);
  await row.getByRole("button", { name: "Revoke" }).click();
  await dialog.getByRole("button", { name: "Revoke" }).click();
  await expect(row).toContainText("Revoked");
  expect((await paste()).code).toBe("unauthorized");
  await expectAccessible(page);
});

test("a key that may write comes with an order to paste", async ({ page, shop }) => {
  const sku = `O'Neil "$HOME" \\`;
  await shop.addProduct("Mug", { [sku]: 40, FEW: 1 });
  await page.goto(shop.url("/settings/keys"));
  await page.getByRole("button", { name: "Create key" }).click();
  await page.getByLabel("Name").fill("Storefront");
  await page.getByLabel("Name").press("Enter");
  const curlLine = await page.getByRole("group", { name: "Place a first order" }).locator("code").innerText();
  const { stdout } = await execa("sh", ["-c", curlLine], { env: { no_proxy: "*" } });
  expect(JSON.parse(stdout)).toMatchObject({ status: "held", lines: [{ sku, quantity: 1 }] });
});

test("the API reference is styled under its own strict policy, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const response = await page.goto("/api/v1/reference");
  expect(response.headers()["content-security-policy"]).toMatch(/^default-src 'none'/);
  await page.getByRole("link", { name: "Place an order" }).click();
  await expect(page.locator("#placeOrder")).toContainText("default 900");
  await expect(page.locator("body")).toHaveCSS("margin", "0px");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});
