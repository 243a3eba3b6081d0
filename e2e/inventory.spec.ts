import {
  answer,
  cell,
  chooseAction,
  expectStores,
  openInventory,
  row,
  save,
  saveButton,
  unsaved,
} from "./support/inventory";
import { expect, expectAccessible, test } from "./support/seller";

test("a new product's count is changed, and both stores follow", async ({ page, shop }) => {
  await page.goto(shop.url("/inventory"));
  await expect(page.getByText("No products yet")).toBeVisible();
  await page.getByRole("button", { name: "Add product" }).click();
  await page.getByLabel("Product name").fill("Mug");
  await page.getByRole("button", { name: "Another SKU" }).click();
  for (const [index, [code, actual]] of Object.entries({ "MUG-BLUE": "40", "a/b 1": "10" }).entries()) {
    await page.getByLabel("SKU code").nth(index).fill(code);
    await page.getByRole("dialog").getByLabel("Actual").nth(index).fill(actual);
  }
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expectStores(page, "a/b 1", "10 / 10");
  await shop.api("/orders", { id: "1", lines: [{ sku: "MUG-BLUE", quantity: 12 }] });
  await expectStores(page, "MUG-BLUE", "28 / 40");

  await cell(page, "MUG-BLUE").fill("55");
  await expect(row(page, "MUG-BLUE").locator("[data-number=available]")).toHaveText("28 → 43");
  await page.getByLabel("Reason").selectOption("Received");
  await expectAccessible(page);
  await save(page);

  await expectStores(page, "MUG-BLUE", "43 / 55");
  await expect(page.locator("[data-product=Mug] td")).toContainText(["Mug", "65", "12", "53"]);
  const { items } = await shop.api("/skus/MUG-BLUE/ledger");
  expect(items[0]).toMatchObject({ actualChange: 15, reason: "received", actor: "user:owner@example.com" });
});

test("each refusal is explained on its row, what was typed stays, and nothing is saved", async ({ page, shop }) => {
  await shop.addProduct("Mug", { GOOD: 1, BLANK: 7, HALF: 7, MINUS: 7, PENDING: 40, STALE: 40 });
  await shop.api("/orders", { id: "1", lines: [{ sku: "PENDING", quantity: 12 }] });
  await page.goto(shop.url("/inventory"));
  const typed = { GOOD: "2", BLANK: "", HALF: "2.5", MINUS: "-9", PENDING: "11", STALE: "45" };
  for (const [code, text] of Object.entries(typed)) await cell(page, code).fill(text);

  // A change from elsewhere shows beside the cell that is being typed in, and leaves it alone.
  await shop.api("/stock-changes", { id: "elsewhere", changes: [{ sku: "STALE", by: -3 }] });
  await expectStores(page, "STALE", "37 / 37");
  await expect(cell(page, "STALE")).toBeFocused();

  await page.keyboard.press("Control+s");
  await expect(page.getByText("Not saved yet: 5 rows need another look.")).toBeVisible();
  await expect(cell(page, "BLANK")).toHaveAccessibleDescription(/blank.*keep 7/);
  await expect(cell(page, "HALF")).toHaveAccessibleDescription(/2\.5 is not a whole number/);
  await page.keyboard.press("Escape");
  await cell(page, "HALF").fill("7");

  await page.keyboard.press("Control+s");
  await expect(page.getByText("Not saved yet: 3 rows need another look.")).toBeVisible();
  await expect(cell(page, "MINUS")).toHaveAccessibleDescription(/only 7 on the shelf/);
  await expect(cell(page, "PENDING")).toHaveAccessibleDescription(/12 units pending shipment.*cannot be 11/);
  await expect(cell(page, "STALE")).toHaveAccessibleDescription(/from 40 to 37/);
  for (const code of ["GOOD", "MINUS", "PENDING", "STALE"]) await expect(cell(page, code)).toHaveValue(typed[code]);
  expect(await shop.api("/skus/GOOD")).toMatchObject({ actual: 1 });
  await expectAccessible(page);

  await cell(page, "MINUS").fill("-7");
  await cell(page, "PENDING").fill("12");
  await answer(page, "STALE", "45: keep mine");
  await save(page);
  const { items } = await shop.api("/skus");
  expect(Object.fromEntries(items.map(({ code, actual }) => [code, actual]))).toEqual({
    GOOD: 2,
    BLANK: 7,
    HALF: 7,
    MINUS: 0,
    PENDING: 12,
    STALE: 45,
  });
});

test("views, sorting, thresholds, renaming and archiving", async ({ page, shop }) => {
  await shop.addProduct("Mug", { PLENTY: 40, FEW: 3, NONE: 0 });
  await shop.api("/orders", { id: "1", lines: [{ sku: "PLENTY", quantity: 1 }] });
  await page.goto(shop.url("/inventory?sort=-available"));
  const codes = page.locator("[data-sku] td:first-child a");
  await expect(cell(page, "FEW")).toBeEnabled();
  await page.getByRole("button", { name: "Available" }).click();
  await expect(codes).toHaveText(["NONE", "FEW", "PLENTY"]);

  await chooseAction(page, "PLENTY", "Edit SKU");
  await page.getByLabel("Low when available is at most").fill("39");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Low ?2$/ }).click();
  await expect(page).toHaveURL(/\?sort=available&view=low$/);
  await expect(codes).toHaveText(["FEW", "PLENTY"]);

  await chooseAction(page, "FEW", "Rename product");
  await page.getByLabel("Product name").fill("Beaker");
  await page.keyboard.press("Enter");
  await expect(row(page, "PLENTY")).toContainText("Beaker");

  await chooseAction(page, "FEW", "Archive product");
  await expect(page.getByText("PLENTY has 1 unit pending shipment.")).toBeVisible();
  await chooseAction(page, "FEW", "Archive SKU");
  await expect(codes).toHaveText(["PLENTY"]);
  await page.getByRole("button", { name: "Archived" }).click();
  await chooseAction(page, "FEW", "Restore SKU");
  await expect(page.getByText("Nothing is archived")).toBeVisible();
  expect(await shop.api("/skus/FEW")).toMatchObject({ actual: 3 });
});

test("a search matches every word, in the grid and in a SKU picker", async ({ page, shop }) => {
  await shop.api("/products", {
    name: "Mug",
    skus: [
      { code: "CAFÉ-1", name: "Blue" },
      { code: "M-2", name: "Red" },
    ],
  });
  await page.goto(shop.url("/inventory?view=out"));
  await expect(cell(page, "M-2")).toBeEnabled();
  const codes = page.locator("[data-sku] td:first-child a");
  await page.getByRole("searchbox").fill("blue mug cafe-1");
  await expect(codes).toHaveText(["CAFÉ-1"]);
  await page.getByRole("searchbox").fill("blue red");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page).toHaveURL(shop.url("/inventory"));
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await expect(codes).toHaveCount(2);

  await page.goto(shop.url("/orders"));
  await page.getByRole("button", { name: "New order" }).first().click();
  const picker = page.getByRole("dialog").getByRole("combobox").first();
  const options = page.getByRole("listbox").getByRole("option");
  await picker.fill("mug cafe");
  await expect(options).toHaveText([/CAFÉ-1/]);
  await expectAccessible(page);
  for (const key of ["Escape", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(picker).toHaveValue("CAFÉ-1");
  await picker.fill("red mug");
  await expect(options).toHaveText([/M-2/]);
  await options.click();
  await expect(picker).toHaveValue("M-2");
});

test("columns can be hidden, and stay so", async ({ page, shop }) => {
  await shop.addProduct("Mug", { A: 1, B: 2 });
  await openInventory(page, shop);
  const headings = page.getByRole("columnheader");
  await expect(headings).toHaveText([
    "Product",
    "Actual",
    "Pending",
    "Available",
    /Redis/,
    /MySQL/,
    "Records",
    "Actions",
  ]);
  await page.getByRole("button", { name: "Columns" }).click();
  for (const name of ["Pending", "Redis", "MySQL"]) await page.getByRole("menuitemcheckbox", { name }).click();
  await page.reload();
  await expect(headings).toHaveText(["Product", "Actual", "Available", "Records", "Actions"]);
  await expect(page.locator("[data-product] td")).toHaveText([/Mug/, "3", "3", "", ""]);
});

test("Save stays put under an error, and a keyboard goes on from its last count", async ({ page, shop }) => {
  await shop.addProduct("Mug", { A: 10, B: 10 });
  await page.goto(shop.url("/inventory"));
  await cell(page, "A").fill("ten");
  await saveButton(page).hover();
  const before = await saveButton(page).boundingBox();
  await saveButton(page).click();
  await expect(unsaved(page)).toContainText("1 row needs another look");
  expect(await saveButton(page).boundingBox()).toEqual(before);

  await cell(page, "A").fill("11");
  await expect(unsaved(page).getByRole("alert")).toBeHidden();
  await cell(page, "B").fill("12");
  await page.getByLabel("Note").focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await expect(unsaved(page)).toBeHidden();
  await expect(cell(page, "B")).toBeFocused();
  // The save's own change is not taken for somebody else's.
  for (const count of ["13", "14"]) {
    await page.keyboard.type(count);
    await page.keyboard.press("Control+s");
    await expect(unsaved(page)).toBeHidden();
    await page.keyboard.press("Control+a");
  }
  expect(await shop.api("/skus/B")).toMatchObject({ actual: 14 });
});

test("on a phone, six digits fit, and the save bar leaves the last row clear", async ({ page, shop }) => {
  await shop.addProduct("Mug", Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`M${index}`, 888_888])));
  await page.setViewportSize({ width: 390, height: 700 });
  await openInventory(page, shop);
  const last = cell(page, "M19");
  expect(await last.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  await last.fill("888887");
  await expect
    .poll(async () => {
      const [lastRow, bar] = [await row(page, "M19").boundingBox(), await unsaved(page).boundingBox()];
      return bar.y - lastRow.y - lastRow.height;
    })
    .toBeGreaterThanOrEqual(0);
  expect(
    await page.getByRole("region", { name: "Inventory" }).evaluate((box) => box.scrollWidth - box.clientWidth),
  ).toBe(0);
});
