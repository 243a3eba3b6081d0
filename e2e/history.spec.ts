import { shopOf } from "../test/shops";
import { expect, expectAccessible, test } from "./support/seller";

test.use({ timezoneId: "Asia/Shanghai" });

const rowsOf = (page, name: string) => page.getByRole("table", { name }).locator("tbody tr");

test("explains a SKU's numbers, and leads from pending to its orders", async ({ page, shop }) => {
  const sku = "红色 a/b?";
  await shop.addProduct("Mug", { [sku]: 40, OTHER: 5 });
  await shop.api("/stock-changes", { id: "1", reason: "damaged", note: "Dropped a box", changes: [{ sku, by: -4 }] });
  await shop.api("/orders", { id: "held", lines: [{ sku, quantity: 2 }] });
  await shop.api("/orders", { id: "paid", paid: true, lines: [{ sku, quantity: 3 }] });
  await shop.api("/orders", { id: "other", lines: [{ sku: "OTHER", quantity: 1 }] });

  await page.goto(shop.url(`/sku?${new URLSearchParams({ code: sku })}`));
  await expect(rowsOf(page, "Stockade's two records")).toHaveText([/Redis\s+36\s+31/, /MySQL\s+36\s+31/], {
    useInnerText: true,
  });
  await expect(rowsOf(page, "History")).toHaveText(
    [
      /Paid · 3 units\s+Order paid\s+API key First key\s+36\s+31$/,
      /Ordered\s+Order paid.*36\s+−3 → 31$/s,
      /Ordered\s+Order held.*36\s+−2 → 34$/s,
      /Written off\s+Undo\s+Damaged\s+Dropped a box.*−4 → 36\s+−4 → 36$/s,
      /Created.*\+40 → 40\s+\+40 → 40$/s,
    ],
    { useInnerText: true },
  );
  await expect(page.getByRole("figure", { name: "Stock over time" }).locator(".recharts-line")).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole("link", { name: "5", exact: true }).click();
  await expect(rowsOf(page, "Orders")).toHaveText([/paid.*Paid\s+3$/s, /held.*Held\s+2$/s], { useInnerText: true });

  await shop.addProduct("Plate", { PLATE: 1 });
  await shop.api("/orders", { id: "plate", lines: [{ sku: "PLATE", quantity: 1 }] });
  await page.goto(shop.url("/inventory"));
  await page.locator('[data-product="Mug"]').getByRole("link", { name: "6", exact: true }).click();
  await expect(rowsOf(page, "Orders")).toHaveText([/other/, /paid/, /held/]);
});

test("filters activity by person, kind, reason and the viewer's own days", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  const move = (sql: string, at: string) => services.dbOf(shop).$client.query(sql, [Date.parse(at), shop.id]);
  await shop.api("/stock-changes", { id: "1", reason: "lost", changes: [{ sku: "MUG", by: -1 }] });
  await shop.api("/stock-changes", { id: "2", reason: "received", changes: [{ sku: "MUG", by: 9 }] });
  // One day in UTC, but either side of midnight in Shanghai.
  await move("UPDATE ledger SET at_ms = ? WHERE shop_id = ?", "2024-03-01T15:59:59.999Z");
  await move("UPDATE ledger SET at_ms = ? WHERE shop_id = ? AND reason = 'received'", "2024-03-01T16:00:00Z");
  const change = { id: "3", reason: "lost", changes: [{ sku: "MUG", by: -2 }] };
  await services.engine.changeStock({ shop: await shopOf(services, shop.id), actor: "user:ann@example.com" }, change);

  const rows = rowsOf(page, "Activity");
  const filter = (name: string) => page.getByRole("combobox", { name });
  await page.goto(shop.url("/activity"));
  await expect(rows).toHaveCount(4);
  await expect(page.getByText("Times are in Asia/Shanghai.")).toBeVisible();
  await expectAccessible(page);

  await filter("Reason").selectOption("Lost");
  await expect(rows).toHaveText([/−2 → 46/, /−1 → 39/]);
  await filter("Person").selectOption("ann@example.com");
  await expect(rows).toHaveText([/−2 → 46/]);
  await filter("Kind").selectOption("Shipped");
  await expect(page.getByText("Nothing matches these filters")).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();

  await page.getByLabel("To", { exact: true }).fill("2024-03-01");
  await expect(rows).toHaveText([/Mar 1, 2024, 11:59:59.PM.*Lost/, /Created/]);
  await page.getByLabel("To", { exact: true }).fill("2024-03-02");
  await page.getByLabel("From").pressSequentially("03022024");
  await expect(rows).toHaveText([/Mar 2, 2024, 12:00:00.AM.*Received/]);
  await page.reload();
  await expect(page.getByLabel("From")).toHaveValue("2024-03-02");
  await expect(rows).toHaveCount(1);
});

test("pages back through the ledger, and forward again", async ({ page, shop }) => {
  await shop.addProduct("Screws", Object.fromEntries(Array.from({ length: 101 }, (_, number) => [`S${number}`, 1])));
  const first = rowsOf(page, "Activity").first().getByRole("link");
  await page.goto(shop.url("/activity"));
  await expect(page.getByLabel("From")).toBeEnabled();
  for (const [name, code] of [
    ["Next", "S50"],
    ["Next", "S0"],
    ["Previous", "S50"],
    ["Previous", "S100"],
  ]) {
    await page.getByRole("button", { name }).click();
    await expect(first).toHaveText(code);
  }
});
