import { answer, cell, chooseAction, openInventory, paste, row, save, scan, unsaved } from "./support/inventory";
import { expect, expectAccessible, test } from "./support/seller";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const available = (page, code) => row(page, code).locator('[data-number="available"]');
const order = (shop, id, sku, quantity, rest = {}) =>
  shop.api("/orders", { id, lines: [{ sku, quantity }], paid: true, ...rest });

test("a hand-counted gift box becomes a bundle, follows its parts, and is a plain SKU again", async ({
  page,
  shop,
}) => {
  await shop.addProduct("Beans", { BEAN: 7 });
  await shop.addProduct("Gift box", { BOX: 4 });
  await shop.addProduct("Mug", { MUG: 5 });
  await openInventory(page, shop);
  await expect(page.getByRole("main")).not.toContainText(/bundle|pre-order|waiting/i);
  const dialog = page.getByRole("dialog");

  await chooseAction(page, "BOX", "Make it a bundle");
  await expect(dialog).toContainText("Set its count of 4 to 0.");
  await dialog.getByRole("link", { name: "Go to its count" }).click();
  await expect(row(page, "MUG")).toBeHidden();
  await cell(page, "BOX").fill("0");
  await save(page);
  await openInventory(page, shop);

  await chooseAction(page, "BOX", "Make it a bundle");
  const field = dialog.getByLabel("Add a part");
  await dialog.getByRole("button", { name: "Save parts" }).click();
  await expect(dialog).toContainText("Add at least one part.");
  await field.fill("box");
  await field.press("Enter");
  await expect(dialog).toContainText("BOX cannot be a part of itself.");
  await field.fill("bea");
  await page.getByRole("option", { name: "BEAN" }).click();
  await dialog.getByLabel("Units of BEAN in one bundle").fill("2");
  await field.fill("mug");
  await field.press("Enter");
  await expect(dialog.getByLabel("Units of MUG in one bundle")).toHaveValue("1");
  await expect(dialog).toContainText("These parts make 3 bundles now. BEAN runs out first.");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save parts" }).click();

  await expect(available(page, "BOX")).toHaveText("3");
  await expect(row(page, "BOX")).toContainText("BEAN runs out first");
  await expect(cell(page, "BOX")).toBeHidden();
  await order(shop, "1", "MUG", 4);
  await expect(available(page, "BOX")).toHaveText("1");
  await expect(row(page, "BOX")).toContainText("MUG runs out first");

  await row(page, "BOX").getByRole("link", { name: "BOX" }).click();
  const parts = page.getByRole("table", { name: "Parts" });
  await expect(parts.getByRole("row")).toHaveText([/^Part/, /^BEAN.*273$/, /^MUG.*111$/]);
  await expectAccessible(page);
  await chooseAction(page, "BOX", "Edit parts");
  await expect(dialog).toContainText("Orders that have been placed keep the parts that they had.");
  await dialog.getByRole("button", { name: "Remove MUG" }).click();
  await dialog.getByRole("button", { name: "Save parts" }).click();
  await expect(parts.getByRole("row")).toHaveCount(2);
  await parts.getByRole("link", { name: "BEAN" }).click();
  await page.getByRole("table", { name: "Part of these bundles" }).getByRole("link", { name: "BOX" }).click();
  await chooseAction(page, "BOX", "Stop being a bundle");
  await dialog.getByRole("button", { name: "Stop being a bundle" }).click();
  await expect(dialog).toBeHidden();
  await expect(parts).toBeHidden();
  expect(await shop.api("/skus/BOX")).toMatchObject({ actual: 0, available: 0 });
});

test("a bundle takes no count and no place on a purchase order, and its sale knows what its parts make", async ({
  page,
  shop,
  services,
}) => {
  await shop.addProduct("Beans", { BEAN: 7 });
  await shop.addProduct("Gift box", { "GIFT-BOX": 0 });
  await services.engine.defineSku({ shop, actor: "cli" }, { code: "GIFT-BOX", parts: [{ sku: "BEAN", quantity: 2 }] });
  await openInventory(page, shop);

  await cell(page, "BEAN").focus();
  await paste(page, "9\n4");
  await expect(page.getByText("Nothing was pasted: a count falls on GIFT-BOX")).toBeVisible();
  await expect(unsaved(page)).toBeHidden();
  await paste(page, "BEAN\t9\nGIFT-BOX\t4");
  await expect(page.getByText("Left out 1 bundle, which has no count of its own: GIFT-BOX")).toBeVisible();
  await save(page);
  await scan(page, "GIFT-BOX");
  await expect(page.getByText("GIFT-BOX is a bundle, and has no count of its own.")).toBeVisible();

  await page.goto(shop.url("/deliveries"));
  await page.getByRole("button", { name: "New purchase order" }).first().click();
  await expect(page.getByRole("button", { name: "Paste" })).toBeVisible();
  await scan(page, "GIFT-BOX");
  await expect(page.getByText("GIFT-BOX is a bundle, and has no units of its own")).toBeVisible();

  await shop.api("/sales", {
    id: "drop",
    sku: "GIFT-BOX",
    quota: 6,
    startsAt: "2020-01-01T00:00:00Z",
    endsAt: "2100-01-01T00:00:00Z",
  });
  await page.goto(shop.url("/sale?id=drop"));
  await expect(page.getByText("The parts of GIFT-BOX make 4, and its quota has 6 left.")).toBeVisible();
  await page.getByRole("button", { name: "Rehearse" }).click();
  await page.getByRole("button", { name: "Start the rehearsal" }).click();
  await expect(page.getByRole("dialog").locator("dt:text-is('Sold') + dd")).toHaveText("4");
  expect(await shop.api("/skus/BEAN")).toMatchObject({ available: 9 });
});

test("pre-orders are turned on, shown as waiting until they are covered, and turned off", async ({ page, shop }) => {
  await shop.addProduct("Kettle", { KETTLE: 2 });
  await shop.api("/deliveries", {
    id: "PO-1",
    to: "main",
    supplier: "Acme",
    expectedAt: "2099-03-01",
    lines: [{ sku: "KETTLE", quantity: 4 }],
  });
  await openInventory(page, shop);
  const dialog = page.getByRole("dialog");
  await chooseAction(page, "KETTLE", "Take pre-orders");
  await expect(dialog).toContainText("2 can be sold from stock now, and 4 more as pre-orders.");
  await expect(dialog).toContainText("The next is PO-1, on Mar 1, 2099.");
  await dialog.getByRole("radio", { name: "Up to a number" }).check();
  await dialog.getByLabel("Most units waiting at once").fill("10");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(row(page, "KETTLE")).toContainText("Expected Mar 1, 2099");

  await order(shop, "1", "KETTLE", 9, { preorder: true });
  await expect(row(page, "KETTLE").getByRole("link", { name: "7 waiting" })).toHaveAttribute(
    "href",
    /\/orders\?sku=KETTLE&status=waiting$/,
  );
  await expect(row(page, "KETTLE")).toContainText("Room for 3 more");
  await expect(row(page, "KETTLE")).not.toContainText("Expected");

  await page.goto(shop.url());
  await expect(page.getByText("KETTLE has 7 waiting and 4 on the way, so it is 3 short.")).toBeVisible();
  await page.getByRole("link", { name: "See what to reorder" }).click();
  await expect(
    page.getByRole("cell", { name: "Orders are waiting for 7 more. Less 0 available and 4 incoming, order 12." }),
  ).toBeVisible();

  await shop.api("/deliveries/PO-1/receipts", { id: "r1" });
  await page.goto(shop.url("/sku?code=KETTLE"));
  const history = page.getByRole("table", { name: "History" });
  await expect(history).toContainText("Given to a waiting order · 4 units");
  await expect(history).toContainText("7 are waiting for stock");
  await expectAccessible(page);
  await chooseAction(page, "KETTLE", "Change or stop pre-orders");
  await dialog.getByRole("radio", { name: "The 3 units that are waiting go on waiting." }).check();
  await dialog.getByRole("button", { name: "Stop pre-orders" }).click();
  await expect(page.getByText("It takes no more pre-orders")).toBeVisible();
  expect(await shop.api("/skus/KETTLE")).toMatchObject({ waiting: 3, preorderable: 0 });
  await expect(history.getByRole("row", { name: "Takes pre-orders" })).toContainText("Up to 10 waiting at once");
  await expect(history).toContainText("Pre-orders stopped");
});

test("retyping a mistyped count offers its undo, and the orders that it filled wait again", async ({
  page,
  shop,
  services,
}) => {
  await shop.addProduct("Kettle", { KETTLE: 4 });
  await services.engine.defineSku({ shop, actor: "cli" }, { code: "KETTLE", preorder: { limit: "incoming" } });
  await shop.api("/deliveries", { id: "PO-1", to: "main", supplier: "Acme", lines: [{ sku: "KETTLE", quantity: 4 }] });
  await order(shop, "K1", "KETTLE", 4);
  await order(shop, "K2", "KETTLE", 4, { preorder: true });
  await openInventory(page, shop);
  await expect(row(page, "KETTLE")).toContainText("No room left");
  await cell(page, "KETTLE").fill("40");
  await save(page);
  await expect.poll(async () => (await shop.api("/orders/K2")).lines[0].waiting).toBe(0);

  await cell(page, "KETTLE").fill("4");
  await cell(page, "KETTLE").blur();
  const concern = page.locator("[data-concern]");
  await expect(concern).toContainText("gave 4 units to orders that were waiting");
  await expect(concern).not.toContainText("cancel an order");
  await expect(concern.getByRole("button")).toHaveText(["Undo that change", "Set to 8 and stop selling"]);
  await expectAccessible(page);
  await answer(page, "KETTLE", "Undo that change");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("orders that were given 4 of these units go back to waiting");
  await dialog.getByRole("button", { name: "Undo", exact: true }).press("Enter");
  await expect(row(page, "KETTLE").getByRole("link", { name: "4 waiting" })).toBeVisible();
  await expect(cell(page, "KETTLE")).toHaveValue("4");
  await expect(unsaved(page)).toBeHidden();

  await shop.api("/deliveries/PO-1/receipts", { id: "r1" });
  await shop.api("/stock-changes", { id: "found", changes: [{ sku: "KETTLE", by: 2 }] });
  await expect(available(page, "KETTLE")).toHaveText("2");
  await expect(row(page, "KETTLE")).not.toContainText("No room");
  await cell(page, "KETTLE").fill("6");
  await cell(page, "KETTLE").blur();
  await expect(concern.getByRole("link", { name: "Go to the receipt" })).toHaveAttribute("href", /delivery\?id=PO-1$/);
  await expect(concern).toContainText("K2 lacks 2");
});

test("a sale's form names the bundles that it would stop, and those that another sale stops", async ({
  page,
  shop,
  services,
}) => {
  await shop.addProduct("Mug", { MUG: 6 });
  await shop.addProduct("Gift box", { BOX: 0 });
  await services.engine.defineSku({ shop, actor: "cli" }, { code: "BOX", parts: [{ sku: "MUG", quantity: 2 }] });
  const dialog = page.getByRole("dialog");
  const stops = dialog.getByText("The bundle BOX contains a SKU of this sale");
  async function add(name) {
    await dialog.getByLabel("Product or SKU").fill(name);
    await dialog.getByRole("button", { name: new RegExp(`^Add .*${name}$`) }).click();
  }
  async function schedule(id, name) {
    await page.goto(shop.url("/sales"));
    await page.getByRole("button", { name: "Schedule a sale" }).first().click();
    await dialog.getByLabel("Name", { exact: true }).fill(id);
    await add(name);
  }

  await schedule("mugs", "Mug");
  await expect(stops).toBeVisible();
  await dialog.getByRole("radio", { name: "No, they also sell as usual" }).check();
  await expect(stops).toBeHidden();
  await dialog.getByRole("radio", { name: "Yes, it is exclusive" }).check();
  await expect(stops).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Schedule", exact: true }).click();

  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await expect(stops).toBeVisible();
  await add("Gift box");
  await expect(stops).toBeHidden();

  await schedule("boxes", "Gift box");
  await expect(dialog).toContainText("BOX cannot be ordered, because only the sale “mugs” sells its part MUG.");
});
