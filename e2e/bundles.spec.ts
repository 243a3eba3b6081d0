import { expect, expectAccessible, test } from "./support/seller";

const button = (scope, name: string) => scope.getByRole("button", { name, exact: true });
const steps = (page) => page.getByRole("list", { name: "Timeline" }).getByRole("listitem");
const BARCODES = { BEAN: "036000291452", MUG: "4006381333931" };

async function stockGiftBoxes(shop, stock: { BEAN: number; MUG: number }) {
  await shop.addProduct("Coffee beans", { BEAN: stock.BEAN });
  await shop.addProduct("Mug", { MUG: stock.MUG });
  await shop.addProduct("Gift box", { BOX: 0 });
  for (const [code, barcode] of Object.entries(BARCODES))
    await shop.api(`/skus/${code}`, { barcodes: [barcode] }, "PATCH");
  const parts = [
    { sku: "BEAN", quantity: 2 },
    { sku: "MUG", quantity: 1 },
  ];
  await shop.api("/skus/BOX", { parts }, "PATCH");
}

test("sells a gift box, packs it by its parts' barcodes, and takes one part back", async ({ page, shop }) => {
  await stockGiftBoxes(shop, { BEAN: 7, MUG: 5 });
  await page.goto(shop.url("/orders"));
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("BOX");
  await page.getByLabel("Order number").fill("G-1");
  await button(page, "Place order").click();
  await button(page, "Edit order").click();
  await expect(page.getByRole("dialog")).toContainText("Each has 2 × BEAN, 1 × MUG");
  await page.getByLabel("Quantity of BOX").fill("2");
  await button(page, "Save order").click();
  const rows = page.getByRole("table", { name: "Items" }).locator("tbody tr");
  await expect(rows).toHaveText([
    /^BOXGift box · Bundle22000$/,
    /^BEAN in BOX.*2 in each400$/,
    /^MUG in BOX.*1 in each200$/,
  ]);
  await expect(steps(page)).toContainText(["1 × BOX", "Paid", "BOX: 1 → 2"]);
  expect(await shop.api("/skus/BOX")).toMatchObject({ available: 1 });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Pick and pack" }).click();
  await expect(page.getByRole("table", { name: "Pick list" }).locator("tbody tr")).toHaveText([
    /^BEAN.*4$/,
    /^MUG.*2$/,
  ]);
  await button(page, "Packing slips").click();
  await expect(page.getByRole("article")).toContainText("Gift boxBOX4 × Coffee beans BEAN2 × Mug MUG2");
  await button(page, "Pack").click();
  await expect(page.getByText("2 × BOX, each with 2 × BEAN, 1 × MUG")).toBeVisible();
  for (const sku of ["BEAN", "MUG", "BEAN", "BEAN"]) await page.keyboard.type(`${BARCODES[sku]}\n`);
  await expect(page.getByText("Still missing: 1 × BEAN, 1 × MUG.")).toBeVisible();
  await page.getByLabel("Ship what is packed").check();
  await expect(page.getByText(/^A bundle ships only as a whole.*: 1 × BEAN\.$/)).toBeVisible();
  await expect(button(page, "Ship 4 units")).toBeDisabled();
  await button(page, "Taken out").click();
  await button(page, "Ship 3 units").click();
  await expect(page.getByText("Order G-1 shipped short")).toBeVisible();
  expect(await shop.api("/skus/BEAN")).toMatchObject({ actual: 5, available: 3 });

  await page.goto(shop.url("/order?id=G-1"));
  await page.getByRole("link", { name: "Packing slip" }).click();
  await expect(page.getByRole("article").getByRole("table")).toHaveText([
    "ItemQuantityGift boxBOX2 × Coffee beans BEAN1 × Mug MUG1",
    "To follow in another parcelQuantityGift boxBOX2 × Coffee beans BEAN1 × Mug MUG1",
  ]);
  await page.goBack();
  await button(page, "Return").click();
  await button(page, "Single parts of BOX").click();
  await page.getByLabel("Quantity of MUG in BOX").fill("1");
  await expectAccessible(page);
  await button(page, "Return 1 unit").click();
  await expect(steps(page).last()).toContainText("1 × MUG in BOX: Back on sale");
  await expect(rows).toHaveText([/^BOX.*12100$/, /^BEAN.*each220$/, /^MUG.*each111$/]);
  await expect(page.getByText("Partly returned")).toBeVisible();
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 5, available: 4 });

  await button(page, "Cancel units").click();
  await button(page, "Cancel 3 units").click();
  await expect(steps(page).last()).toContainText("1 × BOX");
  expect(await shop.api("/skus/BOX")).toMatchObject({ available: 2 });
});

test("ships a box whose parts lie at two locations, and puts each back where it left", async ({ page, shop }) => {
  await stockGiftBoxes(shop, { BEAN: 2, MUG: 1 });
  await shop.api("/locations", { id: "north", name: "North" });
  const changes = ["BEAN", "MUG"].map((sku) => ({ sku, by: 1, location: "north" }));
  await shop.api("/stock-changes", { id: "in", changes });
  const lines = ["BOX", "BEAN"].map((sku) => ({ sku, quantity: 1 }));
  await shop.api("/orders", { id: "G-2", paid: true, lines });
  const unitsOf = async (sku) => (await shop.api(`/skus/${sku}`)).levels;
  const before = [await unitsOf("BEAN"), await unitsOf("MUG")];
  expect(before[0]).toBeDefined();

  await page.goto(shop.url("/orders?sku=MUG&status=open"));
  await expect(page.getByRole("row", { name: /G-2/ })).toContainText("1 × BOX with 1 × MUG");
  await page.getByRole("link", { name: "G-2" }).click();
  await button(page, "Ship").click();
  await expect(page.getByLabel("Ship BEAN from")).toHaveValue("north");
  await page.getByLabel("Ship MUG in BOX from").selectOption("north");
  await button(page, "Ship 4 units").click();
  const shipments = page.getByRole("list", { name: "Shipments" });
  await expect(shipments).toContainText("1 × BOX (2 × BEAN from Main, 1 × MUG from North)");
  await expect(shipments).toContainText("1 × BEAN from North");

  await button(page, "Return").click();
  await button(page, "Return 4 units").click();
  await expect(steps(page).last()).toContainText("1 × BOX (");
  expect([await unitsOf("BEAN"), await unitsOf("MUG")]).toEqual(before);

  await button(page, "Undo return").click();
  await button(page.getByRole("dialog"), "Undo return").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "Undo shipment").click();
  await button(page.getByRole("dialog"), "Undo shipment").click();
  await expect(page.getByText("Shipment undone").first()).toBeVisible();
  await expect(shipments).toBeHidden();
  expect(await shop.api("/skus/BEAN")).toMatchObject({ actual: 3, available: 0 });
});

const linesOf = (units) => Object.entries(units).map(([sku, quantity]) => ({ sku, quantity }));

test("gives an order the parts that its box has now", async ({ page, shop }) => {
  await stockGiftBoxes(shop, { BEAN: 7, MUG: 5 });
  await shop.api("/orders", { id: "G-3", paid: true, lines: linesOf({ BOX: 2 }) });
  const changeParts = async (units) => {
    await shop.api("/skus/BOX", { parts: linesOf(units) }, "PATCH");
    await page.goto(shop.url("/order?id=G-3"));
  };
  const notice = page.getByRole("main").getByRole("alert").first();
  await changeParts({ BEAN: 4 });
  await expect(notice).toContainText("In this order, each has 2 × BEAN, 1 × MUG.BOX now has 4 × BEAN.");
  await button(page, "Use the new parts").click();
  await expect(notice).toContainText("BEAN has 7 available, and this needs 8.");
  await expectAccessible(page);

  await changeParts({ BEAN: 3 });
  await button(page, "Use the new parts").click();
  await expect(steps(page).last()).toContainText(
    "Given the new partsEach BOX has 3 × BEAN, in place of 2 × BEAN, 1 × MUG",
  );
  await expect(button(page, "Use the new parts")).toBeHidden();
  expect(await shop.api("/skus/MUG")).toMatchObject({ available: 5 });

  await changeParts({ MUG: 2 });
  await button(page, "Edit order").click();
  await button(page, "Remove BOX").click();
  await button(page, "Add a line").click();
  await page.getByLabel("SKU 2").fill("box");
  await page.getByLabel("Quantity", { exact: true }).focus();
  await button(page, "Save order").click();
  await expect(steps(page).last()).toContainText(/EditedBOX: 2 → 1\sEach BOX has 2 × MUG, in place of 3 × BEAN/);
  const rows = page.getByRole("table", { name: "Items" }).locator("tbody tr");
  await expect(rows).toHaveText([/^BOX.*12010$/, /^MUG.*2 in each200$/]);
});

test("packs a ready-made box by its own code, and takes back one part and nothing else", async ({ page, shop }) => {
  await stockGiftBoxes(shop, { BEAN: 7, MUG: 5 });
  await shop.api("/orders", { id: "G-4", paid: true, lines: linesOf({ BOX: 1, BEAN: 2 }) });
  await page.goto(shop.url("/pick?order=G-4&view=pack"));
  const packed = (sku) => page.getByLabel(`Quantity of ${sku}`);
  await page.getByLabel("Scan each item").focus();
  await page.keyboard.type("BOX\n");
  await expect(page.getByText("BOX · counted as its parts")).toBeVisible();
  await expect(packed("MUG")).toHaveValue("1");
  await button(page, "Undo scan").click();
  await expect(packed("MUG")).toHaveValue("0");
  await page.getByLabel("Scan each item").focus();
  await page.keyboard.type("BOX\nBOX\n");
  await expect(page.getByText("This order needs only 1 × MUG, so that BOX was not counted.")).toBeVisible();
  await expect(packed("BEAN")).toHaveValue("2");
  await button(page, "OK").click();
  await packed("BEAN").fill("4");
  await button(page, "Ship 5 units").click();
  await expect(page.getByText("Nothing left to pack")).toBeVisible();

  await page.goto(shop.url("/order?id=G-4"));
  await button(page, "Return").click();
  await button(page, "Single parts of BOX").click();
  await page.getByLabel("Quantity of MUG in BOX").fill("1");
  await button(page, "Return 1 unit").click();
  await expect(steps(page).last()).toContainText("1 × MUG in BOX");
  expect(await shop.api("/skus/BEAN")).toMatchObject({ actual: 3 });
});

test("says why a box can neither wait nor be bought in", async ({ page, shop }) => {
  await stockGiftBoxes(shop, { BEAN: 7, MUG: 1 });
  await shop.api("/skus/MUG", { preorder: { limit: 5 } }, "PATCH");
  await shop.api("/orders", { id: "G-5", paid: true, lines: linesOf({ MUG: 1 }) });
  await page.goto(shop.url("/order?id=G-5"));
  await button(page, "Edit order").click();
  await button(page, "Add a line").click();
  await page.getByLabel("SKU 2").fill("BOX");
  await page.getByLabel("Quantity", { exact: true }).focus();
  await button(page, "Save order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("a bundle cannot wait for a part");

  await page.goto(shop.url("/deliveries"));
  await page.getByRole("button", { name: "New purchase order" }).first().click();
  for (const code of ["MUG", "BOX"]) {
    await page.getByLabel("Search for a SKU").fill(code);
    await button(page, "Add").click();
  }
  await expect(page.getByText("BOX was not added: it is a bundle")).toBeVisible();
  await expect(button(page, "Send purchase order")).toBeEnabled();
});
