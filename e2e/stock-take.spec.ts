import { gzipSync } from "node:zlib";
import { cell, paste, row, save, scan, unsaved } from "./support/inventory";
import { expect, expectAccessible, test } from "./support/seller";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const codeOf = (number) => `BIN-${String(number).padStart(3, "0")}`;
const bins = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [codeOf(index), 10]));

async function changedCounts(shop) {
  const { items } = await shop.api("/skus?limit=1000");
  return Object.fromEntries(items.filter(({ actual }) => actual !== 10).map(({ code, actual }) => [code, actual]));
}

test("20 SKUs from all over the shop are counted with one paste and one save", async ({ page, shop }) => {
  await shop.addProduct("Bins", bins(120));
  await page.goto(shop.url("/inventory"));
  await expect(cell(page, "BIN-000")).toBeEnabled();
  const counted = Array.from({ length: 20 }, (_, index) => [codeOf((index * 47) % 120), 100 + index]);

  await paste(
    page,
    ["SKU\tCount", ...counted.map(([code, count]) => `${code.toLowerCase()}\t${count}`), "GHOST\t1"].join("\r\n"),
  );
  await expect(page.getByRole("main").getByRole("alert")).toHaveText(
    /Pasted 20 counts.*“SKU” for headings.*not in this shop: GHOST/,
  );
  await expect(page.locator("[data-sku]")).toHaveCount(20);
  await save(page);

  expect(await changedCounts(shop)).toEqual(Object.fromEntries(counted));
});

test("keys, undo and pasted columns work as in a spreadsheet, and drafts outlast the view", async ({ page, shop }) => {
  await shop.addProduct("Bins", bins(60));
  await page.goto(shop.url("/inventory"));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await cell(page, "BIN-000").click();
  await press("7", "Enter", "+", "5", "Tab", "9", "9", "Escape", "ArrowDown");
  await expect(row(page, "BIN-001")).toContainText("10 → 15");
  await expect(cell(page, "BIN-002")).toHaveValue("10");

  await paste(page, "120.0\n\n-3\n");
  await expect(cell(page, "BIN-005")).toHaveAccessibleDescription(/-3 is negative/);
  await press("Control+z");
  await expect(unsaved(page)).toContainText("2 unsaved counts");
  await press("Control+Shift+z", "ArrowDown", "ArrowDown", "Escape", "ArrowLeft");
  await expect(page.getByRole("link", { name: "BIN-005" })).toBeFocused();

  await page.getByRole("button", { name: "Next" }).click();
  await cell(page, "BIN-059").fill("0");
  await page.getByRole("searchbox").fill("bin-00");
  await expect(cell(page, "BIN-000")).toHaveValue("7");

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.getByRole("link", { name: "BIN-000" }).click();
  expect(await asked).toContain("4 unsaved counts");
  await save(page);
  expect(await changedCounts(shop)).toEqual({ "BIN-000": 7, "BIN-001": 15, "BIN-003": 120, "BIN-059": 0 });
});

test("an input method types into the search and the grid", async ({ page, shop }) => {
  await shop.addProduct("马克杯", { "红色-XL": 10, "红色-L": 10, 蓝色: 10 });
  await page.goto(shop.url("/inventory"));
  const browser = await page.context().newCDPSession(page);
  const compose = (text) =>
    browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await expect(cell(page, "蓝色")).toBeEnabled();

  await page.clock.install();
  await page.getByRole("searchbox").focus();
  await compose("hongse");
  await page.clock.runFor(1_000);
  expect(page.url()).not.toContain("hongse");
  await page.keyboard.insertText("红色");
  await expect(page.locator("[data-sku]")).toHaveCount(2);

  await cell(page, "红色-XL").focus();
  await compose("２５");
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await expect(cell(page, "红色-XL")).toBeFocused();
  await page.keyboard.insertText("２５");
  await save(page);
  expect(await changedCounts(shop)).toEqual({ "红色-XL": 25 });
});

test("on a phone, a scanned code jumps to that SKU's count", async ({ page, shop }) => {
  await shop.addProduct("Bins", { ...bins(60), BIN: 10, "40123455": 10 });
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(shop.url("/inventory?view=out"));
  await page.waitForResponse(/inventory-live/);

  await scan(page, "bin");
  await expect(cell(page, "BIN")).toBeFocused();
  await page.keyboard.type("3\n");
  await scan(page, "BIN-057");
  await expect(cell(page, "BIN-057")).toBeFocused();
  // Scanned into the count itself, a barcode must not become a count of forty million.
  await scan(page, "49999999");
  await expect(page.getByText("No SKU was found for the scanned code 49999999.")).toBeVisible();
  await scan(page, "40123455");
  await expect(cell(page, "40123455")).toBeFocused();
  await cell(page, "40123455").fill("8");

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
  await save(page);
  expect(await changedCounts(shop)).toEqual({ BIN: 3, "40123455": 8 });
});

test("the inventory ships under 250 kB of gzipped JavaScript", async ({ page, shop }) => {
  const html = await (await page.request.get(shop.url("/inventory"))).text();
  const withoutPolyfills = html.replace(/<script[^>]* noModule[^>]*>/g, "");
  const scripts = new Set(withoutPolyfills.match(/\/_next\/static\/[\w/.~-]+\.js/g));
  let bytes = 0;
  for (const script of scripts) bytes += gzipSync(await (await page.request.get(script)).body()).length;
  console.log(`The inventory's JavaScript is ${Math.round(bytes / 1000)} kB gzipped.`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(250_000);
});
