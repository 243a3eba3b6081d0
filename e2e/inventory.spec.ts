import { cell, expectStores, row, save, unsaved } from "./support/inventory";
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
  await expect(page.getByText("Nothing was saved: 2 entries are not counts.")).toBeVisible();
  await expect(cell(page, "BLANK")).toHaveAccessibleDescription(/blank.*keep 7/);
  await expect(cell(page, "HALF")).toHaveAccessibleDescription(/2\.5 is not a whole number/);
  await page.keyboard.press("Escape");
  await cell(page, "HALF").fill("7");

  await page.keyboard.press("Control+s");
  await expect(page.getByText("Nothing was saved: 3 rows need another look.")).toBeVisible();
  await expect(cell(page, "MINUS")).toHaveAccessibleDescription(/only 7 on the shelf/);
  await expect(cell(page, "PENDING")).toHaveAccessibleDescription(/12 units pending shipment.*cannot be 11/);
  await expect(cell(page, "STALE")).toHaveAccessibleDescription(/from 40 to 37/);
  for (const code of ["GOOD", "MINUS", "PENDING", "STALE"]) await expect(cell(page, code)).toHaveValue(typed[code]);
  expect(await shop.api("/skus/GOOD")).toMatchObject({ actual: 1 });
  await expectAccessible(page);

  await cell(page, "MINUS").fill("-7");
  await cell(page, "PENDING").fill("12");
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

async function addFiveAndLoseTheAnswer(page, shop) {
  await shop.addProduct("Mug", { MUG: 10 });
  await page.goto(shop.url("/inventory"));
  await cell(page, "MUG").fill("+5");
  await page.route(shop.url("/inventory"), (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.keyboard.press("Control+s");
  await expect(unsaved(page)).toContainText("It is safe to try again.");
}

test("a save whose answer is lost is applied once", async ({ page, shop, pageProblems }) => {
  await addFiveAndLoseTheAnswer(page, shop);
  await save(page);
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 15 });
  pageProblems.length = 0;
});

test("after a lost answer and Discard, the same change is a new one", async ({ page, shop, pageProblems }) => {
  await addFiveAndLoseTheAnswer(page, shop);
  await page.getByRole("button", { name: "Discard" }).click();
  await cell(page, "MUG").fill("+5");
  await save(page);
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 20 });
  pageProblems.length = 0;
});

test("views, sorting, thresholds, renaming and archiving", async ({ page, shop }) => {
  await shop.addProduct("Mug", { PLENTY: 40, FEW: 3, NONE: 0 });
  await shop.api("/orders", { id: "1", lines: [{ sku: "PLENTY", quantity: 1 }] });
  await page.goto(shop.url("/inventory?sort=-available"));
  const codes = page.locator("[data-sku] td:first-child a");
  const act = async (code, action) => {
    await page.getByRole("button", { name: `Actions for ${code}` }).click();
    await page.getByRole("menuitem", { name: action }).click();
  };
  await expect(cell(page, "FEW")).toBeEnabled();
  await page.getByRole("button", { name: "Available" }).click();
  await expect(codes).toHaveText(["NONE", "FEW", "PLENTY"]);

  await act("PLENTY", "Edit SKU");
  await page.getByLabel("Low when available is at most").fill("39");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Low ?2$/ }).click();
  await expect(page).toHaveURL(/\?sort=available&view=low$/);
  await expect(codes).toHaveText(["FEW", "PLENTY"]);

  await act("FEW", "Rename product");
  await page.getByLabel("Product name").fill("Beaker");
  await page.keyboard.press("Enter");
  await expect(row(page, "PLENTY")).toContainText("Beaker");

  await act("FEW", "Archive product");
  await expect(page.getByText("PLENTY has 1 unit pending shipment.")).toBeVisible();
  await act("FEW", "Archive SKU");
  await expect(codes).toHaveText(["PLENTY"]);
  await page.getByRole("button", { name: "Archived" }).click();
  await act("FEW", "Restore SKU");
  await expect(page.getByText("Nothing is archived")).toBeVisible();
  expect(await shop.api("/skus/FEW")).toMatchObject({ actual: 3 });
});
