import { readFile } from "node:fs/promises";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { setCurrency } from "../lib/services/shops/edit-shop";
import { expect, expectAccessible, test } from "./support/seller";

// Its months begin eight hours before UTC's.
test.use({ timezoneId: "Asia/Shanghai" });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const row = (page, table, text) =>
  page.getByRole("table", { name: table, exact: true }).getByRole("row").filter({ hasText: text });
const amounts = (page) => page.getByRole("table", { name: "Total" }).locator("td:last-child");

function startOfMonth(later: number): number {
  const [offsetMs, now] = [8 * 3_600_000, new Date(Date.now() + 8 * 3_600_000)];
  return Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + later) - offsetMs;
}

async function tenAtTwo(shop, services) {
  await shop.addProduct("Mug", { BLUE: 10, RED: 3 });
  await editSkus(services, { shop, actor: "cli" }, { skus: [{ code: "BLUE", unitCost: "2.0000" }] });
}

async function buyAndShip(shop, bought: number, shipped: number) {
  const lines = [{ sku: "BLUE", quantity: bought, unitCost: "4" }];
  await shop.api("/deliveries", { id: "PO-1", to: "main", supplier: "Kiln", lines });
  await shop.api("/deliveries/PO-1/receipts", { id: "box" });
  await shop.api("/orders", { id: "1001", paid: true, lines: [{ sku: "BLUE", quantity: shipped }] });
  await shop.api("/orders/1001/shipments", { id: "parcel" });
}

test("a seller closes last month, opens its figures and exports it", async ({ page, shop, services }) => {
  async function backdate(atMs: number) {
    for (const table of ["ledger", "cost_changes"]) {
      const update = `UPDATE ${table} SET at_ms = ? WHERE shop_id = ? AND at_ms > ?`;
      await services.dbOf(shop).$client.query(update, [atMs, shop.id, atMs]);
    }
  }
  await tenAtTwo(shop, services);
  await backdate(startOfMonth(-1) - 1);
  await buyAndShip(shop, 10, 6);
  await shop.api("/orders/1001/returns", { id: "back", lines: [{ sku: "BLUE", quantity: 1 }] });
  await shop.api("/stock-changes", { id: "off", reason: "damaged", changes: [{ sku: "BLUE", by: -2 }] });
  await backdate(startOfMonth(0) - 1);
  await shop.api("/stock-changes", { id: "found", changes: [{ sku: "BLUE", by: 1 }] });

  await page.goto(shop.url());
  await page.getByRole("link", { name: "Month end" }).click();
  await expect(amounts(page)).toHaveText([20, 40, 18, 3, 6, 6, 0, 0, 39].map((amount) => `$${amount}.00`));
  await expect(row(page, "Total", "Damaged").getByRole("cell")).toHaveText(["Damaged", "2", "$6.00"]);
  await expect(row(page, "By SKU", "RED")).toContainText("No cost");
  await expect(page.getByText("1 SKU with no cost is left out")).toBeVisible();
  await expectAccessible(page);

  await row(page, "Total", "Cost of goods sold").getByRole("button").click();
  await expect(row(page, "Cost of goods sold", "Shipped")).toContainText(/BLUE.*1001.*6\$18\.00/);
  await expectAccessible(page);
  await button(page, "Close").click();
  await row(page, "By SKU", "BLUE").getByRole("button", { name: "$40.00" }).click();
  await expect(row(page, "Received", "PO-1")).toContainText("10 at $4.00");
  await button(page, "Close").click();

  for (const format of ["CSV", "Excel"]) {
    await button(page, "Export").click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: format }).click(),
    ]);
    expect(file.suggestedFilename()).toMatch(/^month-end-\d{4}-\d\d-01-to-\d{4}-\d\d-[23]\d\.(csv|xlsx)$/);
    if (format !== "CSV") continue;
    const [header, ...lines] = (await readFile(await file.path(), "utf8")).trim().split("\r\n");
    expect(header).toMatch(/^SKU,Product,"Opening, units",Opening \(USD\),.*,Lost: Damaged \(USD\)$/);
    expect(lines).toEqual([
      "BLUE,Mug,10,20.00,10,40.00,6,18.00,1,3.00,2,6.00,0,0.00,0,0.00,13,39.00,2,6.00",
      "RED,Mug,3,,0,,0,,0,,0,,0,,0,,3,,0,",
      "Total,Without 1 SKU that has no cost,13,20.00,10,40.00,6,18.00,1,3.00,2,6.00,0,0.00,0,0.00,16,39.00,2,6.00",
    ]);
  }

  await button(page, "Next month").click();
  await expect(amounts(page)).toHaveText([39, 0, 0, 0, 0, 3, 0, 42].map((amount) => `$${amount}.00`));
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(page.getByText("The first day is after the last.")).toBeVisible();
  await button(page, "Previous month").click();
  await page.getByRole("link", { name: "$39.00" }).click();
  await expect(page.locator('dt:text-is("Total value") + dd').first()).toHaveText("$39.00");
});

test("a new shop opens on this month, and a SKU's page explains its cost", async ({ page, shop, services }) => {
  await tenAtTwo(shop, services);
  await buyAndShip(shop, 100, 5);
  await page.goto(shop.url("/sku?code=BLUE"));
  const story = page.getByRole("table", { name: "How its cost came about" }).locator("tbody tr");
  await expect(story).toHaveText([/PO-1100 at \$4\.00.*\$400\.00\$3\.8182$/, /Cost set to \$2\.00/]);

  await shop.api("/deliveries/PO-1/receipts/box/corrections", { id: "c", lines: [{ sku: "BLUE", quantity: 10 }] });
  await expect(story.first()).toHaveText(/worked out again.*\$4\.09\$3\.00$/);
  await expect(story.nth(1)).toContainText("-90 at $4.00");
  await expectAccessible(page);
  await page.goto(shop.url("/sku?code=RED"));
  await expect(page.getByRole("table", { name: "History" })).toBeVisible();
  await expect(story).toHaveCount(0);

  // A browser would round it to whole dinars.
  await setCurrency(services, { shop, actor: "cli" }, { currency: "IQD" });
  await page.goto(shop.url("/month-end"));
  await expect(page.getByText("This period has not ended")).toBeVisible();
  await expect(amounts(page).nth(2)).toHaveText("IQD 15.000");
  await expect(amounts(page).last()).toHaveText("IQD 45.000");
});
