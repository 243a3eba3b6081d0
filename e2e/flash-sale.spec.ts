import { eq } from "drizzle-orm";
import { shopDirectory, shops } from "../lib/db/schema/shops";
import { createOwner, expect, expectAccessible, test } from "./support/seller";

function figure(dialog, label) {
  return dialog.locator(`dt:text-is("${label}") + dd`);
}

test("in the demo shop, 100 tries buy exactly 50 units, which stay pending until released", async ({
  page,
  startServer,
}) => {
  await createOwner(page, (await startServer()).ownerLink);
  await page.getByRole("button", { name: "Open the demo shop" }).click();
  await page.getByRole("link", { name: "Inventory" }).click();
  const row = page.locator('[data-sku="ANNIV-KETTLE"]');
  const dialog = page.getByRole("dialog");
  const count = page.getByLabel("Actual of ANNIV-KETTLE");

  await row.getByRole("button", { name: "Simulate a flash sale" }).click();
  await dialog.getByLabel("Buyers").fill("10");
  await dialog.getByLabel("Tries each").fill("10");
  await dialog.getByRole("button", { name: "Start the simulation" }).click();
  await expect(figure(dialog, "Sold")).toHaveText("50");
  await expect(figure(dialog, "Refused")).toHaveText("50");
  await expect(figure(dialog, "Oversold")).toHaveText("0");
  await expect(dialog.locator(".recharts-line")).toHaveCount(2);
  await expect(dialog).toContainText("50 simulated orders are pending shipment.");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await expect(row.locator('[data-store="redis"]')).toHaveText("0 / 50");
  await expect(row.locator('[data-store="mysql"]')).toHaveText("0 / 50");
  await expect(row.locator('[data-number="pending"]')).toHaveText("50");
  await count.fill("49");
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(page.getByText("ANNIV-KETTLE has 50 units pending shipment, so its count cannot be 49.")).toBeVisible();
  await count.press("Escape");

  await page.reload();
  await expect(count).toBeEnabled();
  await row.getByRole("button", { name: "Simulate a flash sale" }).click();
  await dialog.getByRole("button", { name: "Release the orders" }).click();
  await expect(row.locator('[data-store="redis"]')).toHaveText("50 / 50");
  await expect(row.locator('[data-store="mysql"]')).toHaveText("50 / 50");
  await expect(row.locator('[data-number="pending"]')).toHaveText("0");
  // Before its server stops, or its polls would fail.
  await page.close();
});

test("in the demo shop, a SKU that is kept for a later sale says so, and offers a rehearsal", async ({
  page,
  shop,
  services,
}) => {
  await services.home.update(shopDirectory).set({ kind: "demo" }).where(eq(shopDirectory.id, shop.id));
  await services.dbOf(shop).update(shops).set({ kind: "demo" }).where(eq(shops.id, shop.id));
  await shop.addProduct("Mug", { MUG: 50 });
  const times = { startsAt: "2090-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
  await shop.api("/sales", { id: "drop", sku: "MUG", quota: 30, exclusive: true, ...times });
  await page.goto(shop.url("/inventory"));
  await expect(page.getByLabel("Actual of MUG")).toBeEnabled();
  await page.getByRole("button", { name: "Simulate a flash sale on MUG" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("MUG is kept for the sale “drop”, which does not start until");
  await expect(dialog.getByRole("button", { name: "Start the simulation" })).toBeDisabled();
  await dialog.getByRole("button", { name: "Rehearse" }).click();
  await dialog.getByRole("button", { name: "Start the rehearsal" }).click();
  await expect(figure(dialog, "Sold")).toHaveText("30");
});

test("in a real shop, a sale runs on a copy, refuses too many tries, and can be stopped", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 1_000_000 });
  await page.goto(shop.url("/inventory"));
  await expect(page.getByLabel("Actual of MUG")).toBeEnabled();
  await page.getByRole("button", { name: "Simulate a flash sale on MUG" }).click();
  const dialog = page.getByRole("dialog");

  await dialog.getByLabel("Buyers").fill("3");
  await dialog.getByLabel("Tries each").fill("100000");
  await expect(dialog.getByRole("alert")).toHaveText("Buyers × tries can be 200,000 at most.");
  await dialog.getByLabel("Buyers").fill("1");
  await dialog.getByRole("button", { name: "Start the simulation" }).click();
  await expect(dialog).toContainText(/[1-9][\d,]* of 100,000 tries answered/);
  await dialog.getByRole("button", { name: "Stop" }).click();
  await expect(dialog.getByText("Stopped", { exact: true })).toBeVisible();
  await expect(figure(dialog, "Oversold")).toHaveText("0");

  expect(await shop.api("/skus/MUG")).toMatchObject({ available: 1_000_000, pending: 0 });
  expect((await shop.api("/skus/MUG/ledger")).items).toHaveLength(1);
});

test("a dialog that cannot be loaded leaves unsaved counts alone", async ({ page, shop, pageProblems }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await page.goto(shop.url("/inventory"));
  await page.getByLabel("Actual of MUG").fill("41");
  await page.route("**/_next/static/**", (route) => route.abort());
  await page.getByRole("button", { name: "Simulate a flash sale on MUG" }).click();
  await expect(page.getByText("This could not be loaded")).toBeVisible();
  await expect(page.getByLabel("Actual of MUG")).toHaveValue("41");
  await page.unrouteAll();
  await page.goto("about:blank");
  pageProblems.length = 0;
});
