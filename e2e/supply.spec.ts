import { readFile } from "node:fs/promises";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { DAY_MS } from "../lib/stock/limits";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

// Its days end eight hours before UTC's.
test.use({ timezoneId: "Asia/Shanghai" });

const figure = (page, label) => page.locator(`dt:text-is("${label}") + dd`).first();
const button = (page, name) => page.getByRole("button", { name, exact: true });
const cells = (page, table, text) =>
  page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: text }).getByRole("cell");

async function scan(page, text) {
  await page.getByLabel("Scan or type a barcode or SKU").fill(text);
  await page.keyboard.press("Enter");
}

async function download(page, format) {
  await button(page, "Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: format }).click(),
  ]);
  return file;
}

test("a seller reorders, receives in two parts on a phone, and never counts a unit twice", async ({
  page,
  shop,
  services,
  pageProblems,
}) => {
  await shop.addProduct("Mug", { BLUE: 40, RED: 5 });
  await page.goto(shop.url());
  const menu = page.getByRole("navigation", { name: "Menu" });
  await expect(menu.getByRole("link")).toHaveText([
    "Overview",
    "Orders",
    "Inventory",
    "Import",
    "Activity",
    "Sync",
    "Team",
    "API keys",
    "Settings",
  ]);

  const details = { code: "BLUE", supplier: "Acme", unitCost: "2.0000", barcodes: ["4006381333931"] };
  await editSkus(services, { shop, actor: "cli" }, { skus: [details] });
  await services
    .dbOf(shop)
    .$client.query("UPDATE ledger SET at_ms = at_ms - ? WHERE shop_id = ?", [40 * DAY_MS, shop.id]);
  for (const id of ["earlier", "later"]) {
    await services
      .dbOf(shop)
      .$client.query("UPDATE ledger SET at_ms = at_ms - ? WHERE shop_id = ?", [2 * DAY_MS, shop.id]);
    await shop.api("/orders", { id, paid: true, lines: [{ sku: "BLUE", quantity: 15 }] });
    await shop.api(`/orders/${id}/shipments`, { id: "parcel" });
  }
  await page.reload();
  await menu.getByRole("link", { name: "Reorder" }).click();
  await button(page, "Set lead time").click();
  await page.getByLabel("Lead time in days").fill("20");
  await button(page, "Save").click();
  await expect(cells(page, "Acme", "BLUE").nth(1)).toHaveText(
    "Sold 30 in 30 days: 1 a day. 20 days of lead time and 30 of cover need 50. Less 10 available and 0 incoming, order 40.",
  );

  await loseNextAnswer(page);
  await button(page, "Draft purchase order").click();
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("PO-1001Draft");
  await page.getByLabel("Unit cost of BLUE").fill("4,000");
  await expect(page.getByText("This cost can be read two ways.")).toBeVisible();
  await page.getByLabel("Unit cost of BLUE").fill("4");
  await button(page, "Paste a list").click();
  await page.getByLabel("Rows").fill("red\t5\t1.50\nGREEN\t1");
  await button(page, "Add lines").click();
  await expect(page.getByText("Row 2, “GREEN”: No SKU has this code or barcode")).toBeVisible();
  await expect(page.getByText("2 SKUs, 45 units · $167.50")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Send purchase order").click();
  await expect(figure(page, "Left")).toHaveText("45");
  expect((await download(page, /xlsx/i)).suggestedFilename()).toBe("order-PO-1001.xlsx");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body")).toHaveText(/^Purchase order PO-1001\s+Supplier\s+Acme.*\$167\.50/s, {
    useInnerText: true,
  });
  await page.emulateMedia({ media: "screen" });

  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, "Receive").click();
  await page.getByLabel("Arrived of BLUE").fill("28");
  await scan(page, "4006381333931");
  await page.getByLabel("Scan as damaged").check();
  await scan(page, "4006381333931");
  await expect(page.getByText("BLUE: 30 of 40, 1 damaged")).toBeVisible();
  await page.reload();
  await loseNextAnswer(page, { arrives: false });
  await button(page, "Receive 30 units").click();
  await expect(button(page, "Try again")).toBeEnabled();
  await expect(page.getByLabel("Arrived of BLUE")).toBeDisabled();
  await loseNextAnswer(page);
  await button(page, "Try again").click();
  await expect(page.getByText("Received 30 units, of which 1 damaged and set aside")).toBeVisible();
  expect(await shop.api("/skus/BLUE")).toMatchObject({ actual: 39, unsellable: 1, incoming: 10, unitCost: "3.5000" });

  await page.goto(shop.url("/deliveries?sku=blue"));
  await expect(page.getByText("10 units of BLUE incoming")).toBeVisible();
  await page.getByRole("link", { name: "PO-1001" }).click();
  await button(page, "Receive").click();
  await button(page, "Fill in all that is left").click();
  await page.getByLabel("Arrived of RED").fill("6");
  await button(page, "Receive 16 units").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("PO-1001Received");
  await expect(cells(page, "Lines", "RED")).toHaveText(["REDMug", "5", "6", "1 over"]);
  expect(await shop.api("/audit")).toMatchObject({ ok: true });
  pageProblems.length = 0;
});

test("a seller sends a transfer, sees it late, closes it, and reads a past day's value", async ({
  page,
  shop,
  services,
}) => {
  await shop.addProduct("Mug", { BLUE: 10, RED: 3 });
  await editSkus(services, { shop, actor: "cli" }, { skus: [{ code: "BLUE", unitCost: "2.0000" }] });
  await shop.api("/stock-changes", { id: "late", changes: [{ sku: "BLUE", by: 5 }] });
  await shop.api("/locations", { id: "north", name: "North" });
  const midnightMs = Date.parse("2025-03-01T00:00:00+08:00");
  for (const [change, atMs] of [
    ["ledger SET at_ms = ? WHERE kind = 'create' AND", midnightMs - 1],
    ["cost_changes SET at_ms = ? WHERE", midnightMs - 1],
    ["ledger SET at_ms = ? WHERE kind = 'adjust' AND", midnightMs],
  ]) {
    await services.dbOf(shop).$client.query(`UPDATE ${change} shop_id = ?`, [atMs, shop.id]);
  }

  await page.goto(shop.url("/deliveries"));
  await button(page, "New transfer").click();
  await page.getByLabel("Expected").fill("2025-03-05");
  await page.getByLabel("Search for a SKU").fill("blue");
  await button(page, "Add").click();
  await expect(page.getByLabel("Quantity of BLUE")).toHaveValue("1");
  await scan(page, "BLUE");
  await expect(page.getByLabel("Quantity of BLUE")).toHaveValue("2");
  const file = { name: "list.csv", mimeType: "text/csv", buffer: Buffer.from("SKU;Qty\nBLUE;14") };
  await page.getByLabel("Read a file").setInputFiles(file);
  await expect(page.getByLabel("Quantity of BLUE")).toHaveValue("16");
  await button(page, "Save draft").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("TR-1001Draft");
  await page.getByLabel("Quantity of BLUE").fill("17");
  await button(page, "Send transfer").click();
  await expect(page.getByText("Main has 15 of BLUE, and this needs 17.")).toBeVisible();
  await page.getByLabel("Quantity of BLUE").fill("4");
  await button(page, "Send transfer").click();
  await expect(figure(page, "Sent")).toHaveText("4");

  await shop.api("/deliveries/TR-1001/receipts", { id: "r", lines: [{ sku: "BLUE", quantity: 3 }] });
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("table", { name: "Late deliveries" }).getByRole("link", { name: "TR-1001" }).click();
  await button(page, "Close…").click();
  await page.getByLabel("Record as lost").check();
  await button(page, "Close delivery").click();
  await expect(figure(page, "Lost")).toHaveText("1");

  await page.getByRole("link", { name: "Value" }).click();
  await expect(figure(page, "Total value")).toHaveText("$28.00");
  await expect(cells(page, "By location", "North")).toHaveText(["North", "3", "$6.00"]);
  await button(page, "Currency: USD").click();
  await page.getByLabel("Currency", { exact: true }).selectOption("EUR");
  await button(page, "Save").click();
  await page.getByLabel("At the end of").fill("2025-02-28");
  await expect(figure(page, "Total value")).toHaveText("€20.00");
  await expect(figure(page, "SKUs with no cost")).toHaveText("1");
  const report = await download(page, /csv/i);
  expect(report.suggestedFilename()).toBe("value-2025-02-28.csv");
  expect((await readFile(await report.path(), "utf8")).trim().split("\r\n")).toEqual([
    "SKU,Product,Location,Units,Unit cost (EUR),Value (EUR)",
    "BLUE,Mug,Main,10,2.00,20.00",
    "RED,Mug,Main,3,,",
    "Total,Without 1 SKU that has no cost,,13,,20.00",
  ]);
});
