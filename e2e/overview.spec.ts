import { DAY_MS } from "../lib/stock/limits";
import { shopOf } from "../test/shops";
import { expect, expectAccessible, test } from "./support/seller";

// Whichever is far from its midnight. Neither is a whole number of hours from UTC, or has summer time.
const [timezoneId, offsetMs] =
  new Date().getUTCHours() < 14 ? ["Asia/Kathmandu", 345 * 60_000] : ["Pacific/Marquesas", -570 * 60_000];
test.use({ timezoneId });

const figure = (page, label) => page.locator(`dt:text-is("${label}") + dd`);
const tile = (page, name) => page.getByRole("list", { name: "Needs attention" }).getByRole("link", { name });

test("an empty shop shows three steps, and the first of them brings the overview", async ({ page, shop }) => {
  await page.goto(shop.url());
  await expect(page.getByRole("heading", { level: 3 })).toHaveText([
    "Add your products",
    "Connect your storefront",
    "Invite your team",
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add a product" }).click();
  await page.getByLabel("Product name").fill("Mug");
  await page.getByLabel("SKU code").fill("MUG");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(tile(page, "Out of stock")).toContainText("Out of stock1");
  await expect(page.getByText("Nothing sold in the last 30 days")).toBeVisible();
});

test("the overview shows what needs attention and what sold on the viewer's days, and links to each list", async ({
  page,
  shop,
  services,
}) => {
  const query = (sql, ...values) => services.dbOf(shop).$client.query(sql, [...values, shop.id]);
  const order = (id, sku, quantity, paid = true) => shop.api("/orders", { id, paid, lines: [{ sku, quantity }] });
  const midnightMs = Math.floor((Date.now() + offsetMs) / DAY_MS) * DAY_MS - offsetMs;
  await shop.addProduct("Mug", { BLUE: 90, RED: 11, GONE: 0 });
  await query("UPDATE ledger SET at_ms = ? WHERE shop_id = ?", midnightMs - 9 * DAY_MS);
  await order("before-midnight", "BLUE", 14);
  await query("UPDATE ledger SET at_ms = ? WHERE kind <> 'create' AND shop_id = ?", midnightMs - 1);
  await order("at-midnight", "RED", 7);
  await query("UPDATE ledger SET at_ms = ? WHERE order_id = 'at-midnight' AND shop_id = ?", midnightMs);
  await order("unpaid", "BLUE", 6, false);
  await order("refunded", "BLUE", 30);
  await shop.api("/orders/refunded/cancel", {});
  const times = { startsAt: new Date(midnightMs).toISOString(), endsAt: "2100-01-01T00:00:00Z" };
  await shop.api("/sales", { id: "blue-drop", sku: "BLUE", quota: 20, ...times });

  await page.goto(shop.url());
  await expect(figure(page, "Today")).toHaveText("7");
  await expect(figure(page, "Yesterday")).toHaveText("14");
  await expect(
    page.getByRole("figure", { name: "Units sold per day" }).locator(".recharts-bar-rectangle path"),
  ).toHaveCount(2);
  const rows = (name) => page.getByRole("table", { name }).locator("tbody tr");
  await expect(rows("Best sellers").first().getByRole("cell")).toHaveText(["BLUEMug", "14", "70", "35"]);
  await expect(rows("Running out first").first().getByRole("cell")).toHaveText(["REDMug", "1.0", "4", "4"]);
  await expect(rows("Sales")).toContainText(["blue-drop"]);
  await expect(tile(page, "Orders to ship")).toHaveText("Orders to ship21 more awaiting payment");
  await expect(tile(page, "Drift")).toContainText("None");
  await expectAccessible(page);

  for (const [name, shown] of [
    [/^Out of stock/, "GONE"],
    [/^Low stock/, "RED"],
    [/^Orders to ship/, "at-midnight"],
    ["See all: Units sold", "before-midnight"],
    ["See all: Running out first", "BLUE"],
  ]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("Overview");
    await expect(page.getByRole("link", { name: shown, exact: true }).first()).toBeVisible();
    await page.goBack();
  }

  await query("UPDATE skus SET actual = 3, available = 3 WHERE sku_key = 'gone' AND shop_id = ?");
  // The server answers with its last audit for a while, and an open page asks only once a minute.
  await expect(async () => {
    await page.reload();
    await expect(tile(page, "Drift")).toContainText(/\d problems?/, { timeout: 3_000 });
  }).toPass();
  await services.engine.repair({ shop: await shopOf(services, shop.id), actor: "cli" });
  await page.reload();
  await expect(tile(page, "Drift")).toContainText("Corrected");
  await expect(tile(page, "Drift")).toHaveAttribute("href", `/shops/${shop.id}/sync`);
});
