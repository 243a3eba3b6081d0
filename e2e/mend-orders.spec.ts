import { chooseAction, openInventory } from "./support/inventory";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible } from "./support/seller";
import { addMember, test } from "./support/team";

const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const press = (page, name: string) => button(page.getByRole("dialog"), name).click();
const steps = (page) => page.getByRole("list", { name: "Timeline" }).getByRole("listitem");
const mugs = (quantity: number) => [{ sku: "MUG", quantity }];

/** Available, and the units at each location that has any. */
async function expectStock(page, shop, expected): Promise<void> {
  await expect(page.getByRole("dialog")).toBeHidden();
  const { available, levels } = await shop.api("/skus/MUG");
  const held = levels.filter(({ units }) => units > 0).map(({ location, units }) => [location, units]);
  expect({ available, ...Object.fromEntries(held) }).toEqual(expected);
}

// It ships 2 from Main and 1 from North.
test.beforeEach(async ({ shop }) => {
  await shop.addProduct("Mug", { MUG: 3 });
  await shop.api("/locations", { id: "north", name: "North" });
  await shop.api("/moves", { id: "m", from: "main", to: "north", lines: mugs(1) });
  await shop.api("/orders", { id: "o", paid: true, lines: mugs(3) });
  await shop.api("/orders/o/shipments", { id: "s", tracking: "JD1" });
});

test("a wrong shipment is undone once, after its return, and the order ships again", async ({
  page,
  shop,
  services,
  otherBrowser,
  pageProblems,
}) => {
  await shop.api("/orders/o/returns", { id: "r", lines: mugs(1), restock: false });
  const viewer = await otherBrowser(await addMember(services, shop, "Vi", "viewer"));
  await viewer.goto(shop.url("/order?id=o"));
  await expect(steps(viewer)).toHaveCount(4);
  await expect(viewer.getByRole("button", { name: /Undo/ })).toHaveCount(0);

  await page.goto(shop.url("/order?id=o"));
  await button(page, "Undo shipment").click();
  await press(page, "Undo shipment");
  await expect(page.getByRole("dialog")).toContainText("Undo that return first.");
  await press(page, "Back");
  await button(page, "Undo return").click();
  await expect(page.getByRole("dialog")).toContainText("MUG: 1 was not restocked, so no stock moves");
  await press(page, "Undo return");
  await expectStock(page, shop, { available: 0 });

  await button(page, "Undo shipment").click();
  await expect(page.getByRole("dialog")).toContainText(/rises by 2, at Main\sMUG: actual rises by 1, at North/);
  await expectAccessible(page);
  await loseNextAnswer(page);
  await press(page, "Undo shipment");
  await press(page, "Try again");
  await expectStock(page, shop, { available: 0, main: 2, north: 1 });
  pageProblems.length = 0;
  await expect(steps(page)).toContainText([/^ShippedUndone/, /^ReturnedUndone/, /^Return undone/, /^Shipment undone/]);
  await expect(page.getByRole("button", { name: /Undo/ })).toHaveCount(0);
  await expect(page.getByRole("main")).not.toContainText("JD1");
  await expectAccessible(page);

  await button(page, "Ship").click();
  await press(page, "Ship 3 units");
  await expectStock(page, shop, { available: 0 });
});

test("a return whose units were sold again is undone as far as it can be, and the rest later", async ({
  page,
  shop,
  pageProblems,
}) => {
  await shop.api("/orders/o/returns", { id: "r", lines: mugs(3) });
  await shop.api("/orders", { id: "next", lines: mugs(2) });
  await page.goto(shop.url("/order?id=o"));
  await button(page, "Undo return").click();
  await expect(page.getByRole("dialog")).toContainText(/would be short: next.*actual and available fall by 1, at Main/);
  await loseNextAnswer(page);
  await press(page, "Undo 1 of 3 units");
  await press(page, "Try again");
  await expectStock(page, shop, { available: 0, main: 2 });
  pageProblems.length = 0;
  await expect(steps(page).nth(3)).toContainText("1 of 3 undone");

  await button(page, "Undo return").click();
  await expect(button(page.getByRole("dialog"), "Undo return")).toBeDisabled();
  await press(page, "Back");
  await shop.api("/orders/next/cancel", {});
  await button(page, "Undo return").click();
  await press(page, "Undo return");
  await expectStock(page, shop, { available: 0 });
  await expect(button(page, "Undo return")).toBeHidden();
});

test("returned units go back where they left, and so do those put back from Set aside", async ({
  page,
  shop,
  pageProblems,
}) => {
  await page.goto(shop.url("/order?id=o"));
  await button(page, "Return").click();
  const whereTo = page.getByLabel("What becomes of MUG");
  await expect(whereTo.locator("option:checked")).toHaveText("2 to Main + 1 to North, on sale");
  await press(page, "Return 3 units");
  await expectStock(page, shop, { available: 3, main: 2, north: 1 });
  await button(page, "Undo return").click();
  await press(page, "Undo return");
  await expect(steps(page)).toHaveCount(5);

  await button(page, "Return").click();
  await whereTo.selectOption("Set aside");
  await press(page, "Return 3 units");
  await expectStock(page, shop, { available: 0, "set-aside": 3 });

  await openInventory(page, shop);
  await chooseAction(page, "MUG", "Put units back on sale");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Units").fill("4");
  await press(page, "Put back");
  await expect(dialog).toContainText("Set aside has 3 of MUG, and this needs 4.");
  await dialog.getByLabel("Units").fill("3");
  await expect(dialog.getByLabel("To", { exact: true }).locator("option:checked")).toHaveText("2 to Main + 1 to North");
  await loseNextAnswer(page);
  await press(page, "Put back");
  await press(page, "Try again");
  await expectStock(page, shop, { available: 3, main: 2, north: 1 });
  pageProblems.length = 0;
});
