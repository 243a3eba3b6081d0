import { editSkus } from "../lib/services/catalogue/edit-skus";
import { findShops } from "../lib/services/shops/find-shops";
import { EditSkus } from "../lib/stock/commands/catalogue";
import { scan as scanKeys } from "./support/inventory";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const button = (scope, name: string) => scope.getByRole("button", { name, exact: true });

test("picks, packs and ships from two locations on a phone, and sets a damaged return aside", async ({
  page,
  shop,
  services,
  pageProblems,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await shop.addProduct("Vase", { VASE: 2, CUP: 5, LID: 5 });
  await shop.api("/locations", { id: "north", name: "North" });
  const changes = ["VASE", "CUP"].map((sku) => ({ sku, by: 4, location: "north" }));
  await shop.api("/stock-changes", { id: "in", changes });
  const caller = { shop: (await findShops(services, [`${shop.id}`])).shops.get(`${shop.id}`), actor: "cli" };
  const skus = [
    { code: "VASE", barcodes: ["036000291452"], bins: { main: "A-2", north: "N-1" } },
    { code: "CUP", bins: { main: "A-10" } },
  ];
  await editSkus(services, caller, EditSkus.parse({ skus }));
  for (const [id, vases] of [
    ["A", 3],
    ["B", 1],
  ]) {
    const lines = [
      { sku: "CUP", quantity: 1 },
      { sku: "VASE", quantity: vases },
    ];
    await shop.api("/orders", { id, paid: true, buyer: "Lin", note: `Gift ${id}`, lines });
  }

  await page.goto(shop.url("/orders?status=paid"));
  await page.getByLabel("Select all paid orders on this page").check();
  await page.getByRole("link", { name: "Pick and pack" }).click();
  const stops = (location) => page.getByRole("table", { name: `Pick list: ${location}` }).locator("tbody tr");
  await expect(stops("Main")).toHaveText([/^A-2VASE.*2 for A2$/, /^A-10CUP.*1 for A, 1 for B2$/]);
  await expect(stops("North")).toHaveText([/^N-1VASE.*1 for A, 1 for B2$/]);
  await button(page, "Packing slips").click();
  await expect(page.getByRole("article")).toHaveText([/^Order A.*Lin.*CUP1.*VASE3Gift A$/, /^Order B/]);
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);

  async function scan(...texts: string[]): Promise<void> {
    for (const text of texts) await page.keyboard.type(`${text}\n`);
  }
  const alerts = page.getByRole("main").getByRole("alert");
  await button(page, "Pack").click();
  await expect(page.getByLabel("Ship VASE from").locator("option:checked")).toHaveText("2 from Main + 1 from North");
  await scan("0036000291452", "LID", "cup", "CUP", "nothing", "036000291452");
  await expect(alerts).toHaveText([
    /^No SKU has the barcode or code nothing/,
    /^This order needs only 1 × CUP/,
    /^LID is not in this order/,
    /^Still missing: 1 × VASE/,
  ]);
  await expect(button(page, "Ship 3 units")).toBeDisabled();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByLabel("Quantity of VASE")).toHaveValue("2");
  await expect(alerts).toHaveCount(4);
  await button(page, "Ignore all").click();
  await page.getByLabel("Quantity of CUP").focus();
  await scanKeys(page, "036000291452");
  await expect(page.getByLabel("Quantity of CUP")).toHaveValue("1");
  await expect(button(page, "Ship 4 units")).toBeEnabled();
  await page.getByLabel("Tracking number").fill("JD-A");
  await button(page, "Ship 4 units").click();

  await expect(page.getByText("Gift B")).toBeVisible();
  await button(page, "Add one VASE").click();
  await page.getByLabel("Ship what is packed").check();
  await loseNextAnswer(page);
  await button(page, "Ship 1 unit").click();
  await expect(page.getByText("Nothing left to pack")).toBeVisible();
  pageProblems.length = 0;

  await page.goto(shop.url("/order?id=B"));
  await button(page, "Ship").click();
  await expect(page.getByLabel("Ship CUP from")).toHaveValue("main");
  await page.getByLabel("Ship CUP from").selectOption("north");
  await button(page, "Ship 1 unit").click();
  await expect(page.getByRole("list", { name: "Shipments" }).getByRole("listitem")).toHaveText([
    /1 × VASE from North$/,
    /1 × CUP from North$/,
  ]);

  await page.goto(shop.url("/order?id=A"));
  await expect(page.getByRole("list", { name: "Shipments" })).toHaveText(
    /JD-A.*1 × CUP from Main, 2 × VASE from Main, 1 × VASE from North$/,
  );
  await button(page, "Return").click();
  await page.getByLabel("What becomes of CUP").selectOption("Not restocked");
  await button(page, "Split VASE").click();
  await expectAccessible(page);
  await button(page, "Return 4 units").click();
  await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem").last()).toContainText(
    "1 × CUP: Not restocked 2 × VASE: Back on sale at Main 1 × VASE: Set aside",
  );
  expect(await shop.api("/skus/VASE")).toMatchObject({ actual: 4, available: 4, unsellable: 1 });
  expect(await shop.api("/skus/CUP")).toMatchObject({ actual: 7, available: 7 });
});
