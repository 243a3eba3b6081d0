import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { cell, chooseAction, expectStores, openInventory, row, save, scan } from "./support/inventory";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, label: string) => page.getByRole("dialog").getByLabel(label, { exact: true });

async function saveDialog(page: Page, name = "Save") {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function rename(services, shop, sku: string, code: string, { givesUp = false } = {}) {
  const caller = { shop, actor: "cli" };
  expect((await services.engine.nameSku(caller, { sku, code })).ok).toBe(true);
  if (givesUp) await services.engine.nameSku(caller, { sku: code, aliases: [] });
}

test("a seller mends a typo in a code, and the old one still orders, scans and opens", async ({
  page,
  shop,
  pageProblems,
}) => {
  await shop.addProduct("Mug", { BLEU: 5, RED: 7 });
  await shop.api("/orders", { id: "first", paid: true, lines: [{ sku: "BLEU", quantity: 2 }] });
  await openInventory(page, shop);
  await cell(page, "BLEU").fill("6");
  await chooseAction(page, "BLEU", "Change code");
  await expect(page.getByRole("dialog")).toContainText("BLEU will still order and scan");
  await field(page, "SKU code").fill("red");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/^red (?!.*other codes)/);
  await expectAccessible(page);
  await field(page, "SKU code").fill("BLUE");
  await loseNextAnswer(page);
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await saveDialog(page, "Try again");
  pageProblems.length = 0;

  await expect(cell(page, "BLUE")).toHaveValue("6");
  await save(page);
  await expectStores(page, "BLUE", "4 / 6");
  await scan(page, "BLEU");
  await expect(cell(page, "BLUE")).toBeFocused();

  const both = ["BLEU", "BLUE"].map((sku) => ({ sku, quantity: 3 }));
  await expect(shop.api("/orders", { id: "both", lines: both })).rejects.toThrow("insufficient_stock");
  await page.goto(shop.url("/orders?sku=BLEU"));
  await expect(page.getByRole("row").filter({ hasText: "first" })).toContainText("BLUE");
  await page.goto(shop.url("/labels?code=BLEU"));
  await expect(page.getByRole("button", { name: "Print 1 label" })).toBeEnabled();
  await page.goto(shop.url("/sku?code=BLEU"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("BLUE");
  await expect(page.getByText("Other codes")).toBeVisible();
  await expect(page).toHaveURL(/code=BLUE/);
});

test("a seller edits a SKU's codes and its supplier's details, and reuses a code", async ({ page, shop }) => {
  await shop.addProduct("Mug", { BLEU: 5 });
  await page.goto(shop.url("/sku?code=BLEU"));
  await chooseAction(page, "BLEU", "Edit SKU");
  await field(page, "SKU code").fill("BLUE");
  await field(page, "Other codes").fill("AMZ-1, EU");
  await expect(field(page, "Pack size")).toBeHidden();
  await field(page, "Supplier").fill("Kiln & Co");
  await field(page, "Supplier’s code").fill("K-77");
  await field(page, "Pack size").fill("12");
  await expectAccessible(page);
  await saveDialog(page);
  const details = { code: "BLUE", aliases: ["AMZ-1, EU", "BLEU"], supplierCode: "K-77", packSize: 12 };
  expect(await shop.api("/skus/BLEU")).toMatchObject(details);
  await expect(page).toHaveURL(/code=BLUE/);

  await openInventory(page, shop);
  async function addCheese() {
    await press(page, "Add product");
    await field(page, "Product name").fill("Cheese");
    await field(page, "SKU code").fill("BLEU");
    await press(page, "Add");
  }
  await addCheese();
  await expect(page.getByRole("dialog")).toContainText("BLEU is another code of BLUE.");
  await press(page, "Cancel");
  await chooseAction(page, "BLUE", "Edit SKU");
  await field(page, "Other codes").fill("");
  await saveDialog(page);
  await addCheese();
  await cell(page, "BLEU").fill("9");
  await save(page);
  await expectStores(page, "BLEU", "9 / 9");
  await expectStores(page, "BLUE", "5 / 5");

  await press(page, "Columns");
  await page.getByRole("menuitemcheckbox", { name: "Pack size" }).click();
  await page.keyboard.press("Escape");
  await page.getByLabel("Pack size of BLUE").fill("6");
  await page.keyboard.press("Enter");
  await expect.poll(() => shop.api("/skus/BLUE")).toMatchObject({ packSize: 6 });
});

test("a seller moves a SKU to the product that it belongs to, and to a new one", async ({ page, shop }) => {
  await shop.addProduct("Mug", { "MUG-BLUE": 5, "MUG-GREEN": 1 });
  await shop.addProduct("Mgu", { "MUG-RED": 7 });
  await openInventory(page, shop);
  await chooseAction(page, "MUG-RED", "Move to another product");
  await page.getByRole("radio", { name: /^Mug/ }).check();
  await expectAccessible(page);
  await saveDialog(page, "Move");
  await expect(page.getByRole("table")).not.toContainText("Mgu");
  expect((await shop.api("/products")).items).toMatchObject([{ name: "Mug", actual: 13 }]);

  await chooseAction(page, "MUG-RED", "Move to another product");
  await field(page, "Find a product, or name a new one").fill("Beaker");
  await page.getByRole("radio", { name: "Beaker A new product" }).check();
  await saveDialog(page, "Move");
  await expect(row(page, "MUG-RED")).toContainText("Beaker");
});

test("a code that is corrected in an export is asked about, and makes no second SKU", async ({ page, shop }) => {
  await shop.addProduct("Mug", { BLEU: 5, RED: 7 });
  await openInventory(page, shop);
  await press(page, "Export");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: /CSV/ }).click(),
  ]);
  const buffer = Buffer.from(String(await readFile(await file.path())).replace("BLEU", "BLUE"));
  await page.goto(shop.url("/import"));
  await page.getByLabel("Choose a file").setInputFiles({ name: "stock.csv", mimeType: "text/csv", buffer });
  await expect(page.getByText("new code in this file: BLEU → BLUE")).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await press(page, "Rename it");
  await expect(page.getByRole("row").filter({ hasText: "BLEU" })).toContainText("New code: BLUE.");
  await press(page, "Apply");
  await expect(page.getByText("Imported 0 new SKUs and 1 changed SKU.")).toBeVisible();
  expect((await shop.api("/skus")).items).toMatchObject([
    { code: "BLUE", actual: 5 },
    { code: "RED", actual: 7 },
  ]);
});

test("unsaved counts stay with their SKU when its code passes to another", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { BLEU: 5, ROUGE: 7 });
  await page.goto(shop.url("/count"));
  await page.getByLabel("Count of ROUGE").fill("6");
  await openInventory(page, shop);
  await cell(page, "BLEU").fill("4");
  await page.getByRole("searchbox").fill("rouge");
  await expect(row(page, "BLEU")).toBeHidden();

  await rename(services, shop, "BLEU", "BLUE", { givesUp: true });
  await rename(services, shop, "ROUGE", "RED");
  await shop.addProduct("Cheese", { BLEU: 5 });
  await save(page);
  await page.goto(shop.url("/count"));
  await expect(page.getByLabel("Count of RED")).toHaveValue("6");
  await scan(page, "ROUGE");
  await expect(page.getByLabel("Count of RED")).toHaveValue("7");
  await page.getByLabel("Count of RED").fill("8");
  await page.getByRole("button", { name: /^Review/ }).click();
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect
    .poll(async () => (await shop.api("/skus?code=BLUE&code=BLEU&code=RED")).items.map(({ actual }) => actual))
    .toEqual([4, 5, 8]);
});

test("a half-packed box follows a rename, and takes either code", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { BLEU: 5 });
  await shop.api("/orders", { id: "first", paid: true, lines: [{ sku: "BLEU", quantity: 3 }] });
  await page.goto(shop.url("/orders?status=paid"));
  await page.getByLabel("Select all paid orders on this page").check();
  await page.getByRole("link", { name: "Pick and pack" }).click();
  await press(page, "Pack");
  await expect(page.getByLabel("Quantity of BLEU")).toHaveValue("0");
  await scan(page, "BLEU");
  await expect(page.getByLabel("Quantity of BLEU")).toHaveValue("1");

  await rename(services, shop, "BLEU", "BLUE");
  await page.reload();
  const packed = page.getByLabel("Quantity of BLUE");
  await expect(packed).toHaveValue("1");
  for (const code of ["BLEU", "BLUE"]) await scan(page, code);
  await expect(packed).toHaveValue("3");
});
