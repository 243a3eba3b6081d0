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
  await expect(rows).toHaveText([/^BOXGift box · Bundle22000$/, /^BEAN in BOX.*44000$/, /^MUG in BOX.*22000$/]);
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
  await expect(rows).toHaveText([/^BOX.*12100$/, /^BEAN.*24200$/, /^MUG.*12101$/]);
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
