import { cell, chooseAction, expectStores, row, save, saveButton, unsaved } from "./support/inventory";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, test } from "./support/seller";

// The browser logs each request that is cut off.
test.afterEach(({ pageProblems }) => {
  pageProblems.splice(0, Infinity, ...pageProblems.filter((problem) => !problem.includes("net::ERR_FAILED")));
});

async function saveUnanswered(page, shop, text, arrives = true) {
  await shop.addProduct("Mug", { MUG: 50, CUP: 10 });
  await page.goto(shop.url("/inventory"));
  await cell(page, "MUG").fill(text);
  await loseNextAnswer(page, { arrives });
  await page.keyboard.press("Control+s");
  await expect(unsaved(page)).toContainText("It is safe to try again.");
}

for (const arrives of [true, false]) {
  test(`a save that ${arrives ? "arrived" : "was lost"} is applied once, whatever is typed next`, async ({
    page,
    shop,
  }) => {
    await saveUnanswered(page, shop, "+5", arrives);
    await cell(page, "CUP").fill("+1");
    await page.getByLabel("Note").fill("Found more");
    await save(page);
    expect((await shop.api("/skus")).items).toMatchObject([{ actual: 11 }, { actual: 55 }]);
  });
}

test("an unanswered count is frozen, and thaws when it is refused", async ({ page, shop }) => {
  await saveUnanswered(page, shop, "49", false);
  await expect(cell(page, "MUG")).not.toBeEditable();
  await shop.api("/stock-changes", { id: "elsewhere", changes: [{ sku: "MUG", by: -5 }] });
  await saveButton(page).click();
  await expect(cell(page, "MUG")).toHaveAccessibleDescription(/from 50 to 45/);
  await expect(cell(page, "MUG")).toBeEditable();
});

test("Discard does not pass for taking an unanswered save back", async ({ page, shop }) => {
  await saveUnanswered(page, shop, "+5");
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(page.getByText("may still have gone through")).toBeVisible();
  await expectStores(page, "MUG", "55 / 55");
  await cell(page, "MUG").fill("+5");
  await save(page);
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 60 });
});

test("a product, a SKU and a new name are each told as done by the second try", async ({ page, shop }) => {
  await page.goto(shop.url("/inventory"));
  const dialog = page.getByRole("dialog");
  const submitTwice = async () => {
    await loseNextAnswer(page);
    await page.keyboard.press("Enter");
    await expect(dialog).toContainText("may or may not have gone through");
    await expect(dialog.getByRole("textbox").first()).toBeDisabled();
    await page.keyboard.press("Enter");
    await expect(dialog).toBeHidden();
  };

  await page.getByRole("button", { name: "Add product" }).click();
  await page.getByLabel("Product name").fill("Mug");
  await page.getByLabel("SKU code").fill("MUG");
  await submitTwice();
  await chooseAction(page, "MUG", "Add SKUs");
  await page.getByLabel("SKU code").fill("MUG-2");
  await submitTwice();
  await chooseAction(page, "Mug", "Rename product");
  await page.getByLabel("Product name").fill("Beaker");
  await submitTwice();

  const { productId } = await shop.api("/skus/MUG");
  expect(await shop.api(`/products/${productId}`)).toMatchObject({
    name: "Beaker",
    skus: [{ code: "MUG" }, { code: "MUG-2" }],
  });
});

test("archiving and restoring are told as unknown, and can be tried again", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 1 });
  await page.goto(shop.url("/inventory"));
  for (const [action, state] of [
    ["Archive SKU", "archived"],
    ["Restore SKU", "restored"],
  ]) {
    await expect(row(page, "MUG")).toBeVisible();
    // As in an outage, the row cannot learn what happened.
    await page.route("**/data/inventory*", (route) => route.abort());
    await loseNextAnswer(page);
    await chooseAction(page, "MUG", action);
    await expect(page.getByText(`MUG may or may not be ${state}.`)).toBeVisible();
    await chooseAction(page, "MUG", action);
    await expect(page.getByText(new RegExp(`^${state} MUG`, "i"))).toBeVisible();
    await page.unrouteAll();
    await page.goto(shop.url("/inventory?view=archived"));
  }
  expect((await shop.api("/skus/MUG/ledger")).items.map(({ kind }) => kind)).toEqual(["restore", "archive", "create"]);
});
