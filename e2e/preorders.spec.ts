import { expect, expectAccessible, test } from "./support/seller";

const button = (scope, name: string | RegExp) => scope.getByRole("button", { name, exact: true });
const rows = (page) => page.getByRole("table", { name: "Orders" }).locator("tbody tr");
const steps = (page) => page.getByRole("list", { name: "Timeline" }).getByRole("listitem");
const lamps = (quantity: number) => [{ sku: "LAMP", quantity }];

async function awaitLamps(shop) {
  await shop.addProduct("Lamp", { LAMP: 2, BULB: 1 });
  await shop.api("/deliveries", {
    id: "PO-1",
    to: "main",
    supplier: "Acme",
    expectedAt: "2099-02-01",
    lines: lamps(6),
  });
  await shop.api("/skus/LAMP", { preorder: { limit: "incoming" } }, "PATCH");
}

test("takes a pre-order from purchase order to parcel", async ({ page, shop }) => {
  await awaitLamps(shop);
  await page.goto(shop.url("/orders"));
  const tabs = page.getByRole("group", { name: "Status" });
  await expect(tabs).not.toContainText("Waiting");
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("BULB");
  await page.getByLabel("Order number").fill("P-1");
  await page.getByLabel("Quantity").fill("4");
  await button(page, "Place order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("BULB");
  await expect(button(page, "Pre-order these")).toBeHidden();
  await page.getByLabel("SKU 1").fill("LAMP");
  await page.getByLabel("Order number").focus();
  await button(page, "Place order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("2 × LAMP, expected Feb 1, 2099");
  await button(page, "Pre-order these").click();
  await expect(page.getByRole("main").getByRole("status")).toContainText("2 × LAMP, expected Feb 1, 2099");
  await expect(steps(page).first()).toContainText("4 × LAMP (2 pre-ordered)");
  await expect(page.getByRole("link", { name: "Pick and pack" })).toBeHidden();
  await expectAccessible(page);

  await shop.api("/orders", { id: "P-2", paid: true, preorder: true, lines: lamps(3) });
  await page.goto(shop.url("/orders"));
  await button(tabs, /^Waiting\s*2$/).click();
  await expect(rows(page)).toHaveText([/^P-1.*4 × LAMP waits for 2/, /^P-2.*3 × LAMP waits for 3/]);
  await expect(page.getByRole("checkbox")).toHaveCount(0);
  await page.goto(shop.url("/pick?order=P-1"));
  await expect(page.getByText("Left out, as they still wait for units: P-1")).toBeVisible();

  await page.goto(shop.url("/delivery?id=PO-1&receive=1"));
  await page.getByLabel("Scan or type a barcode or SKU").focus();
  for (let unit = 0; unit < 4; unit++) await page.keyboard.type("LAMP\n");
  await button(page, "Receive 4 units").click();
  await expect(page.getByText("That made 1 paid order ready to ship.")).toBeVisible();
  await page.getByRole("link", { name: "See the orders that are ready to ship" }).click();
  await expect(rows(page)).toHaveText([/^P-1/]);
  await page.getByLabel("Select order P-1").check();
  await page.getByRole("link", { name: "Pick and pack" }).click();
  await button(page, "Pack").click();
  await page.getByLabel("Quantity of LAMP").fill("4");
  await button(page, "Ship 4 units").click();
  await expect(page.getByText("Nothing left to pack")).toBeVisible();
  expect(await shop.api("/orders/P-1")).toMatchObject({ status: "shipped" });

  await page.goto(shop.url("/order?id=P-2"));
  await button(page, "Ship what is there").click();
  await button(page, "Ship 2 units").click();
  await expect(steps(page).getByRole("heading")).toContainText(["Pre-ordered units came", "Shipped"]);
  await expect(button(page, "Ship what is there")).toBeHidden();
  expect(await shop.api("/skus/LAMP")).toMatchObject({ actual: 0, available: 0, waiting: 1 });
});

test("an edit may pre-order, and a corrected receipt says that orders go back to waiting", async ({ page, shop }) => {
  await awaitLamps(shop);
  await shop.api("/orders", { id: "P-1", paid: true, lines: lamps(2) });
  await page.goto(shop.url("/order?id=P-1"));
  await button(page, "Edit order").click();
  await page.getByLabel("Quantity of LAMP").fill("5");
  await button(page, "Save order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("3 × LAMP, expected");
  await button(page, "Pre-order these").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await shop.api("/deliveries/PO-1/receipts", { id: "r", lines: lamps(5) });

  await page.goto(shop.url("/delivery?id=PO-1"));
  await page.getByRole("button", { name: /^Correct/ }).click();
  const [dialog, arrived] = [page.getByRole("dialog"), page.getByRole("dialog").getByRole("textbox").first()];
  await arrived.fill("3");
  await expect(dialog).toContainText("2 fewer");
  await expect(dialog).not.toContainText("waiting");
  await arrived.fill("1");
  await expect(dialog).toContainText("LAMP: orders that were given 2 of these units go back to waiting");
  await dialog.locator("[type=submit]").click();
  await expect(dialog).toBeHidden();
  await page.goto(shop.url("/order?id=P-1"));
  await expect(steps(page).last()).toContainText("Waiting again, as the stock was corrected2 × LAMP");
});

test("tells of waiting orders at the limit, on the overview, and before their units are given up", async ({
  page,
  shop,
}) => {
  await awaitLamps(shop);
  await shop.api("/orders", { id: "P-1", paid: true, preorder: true, lines: lamps(6) });
  await page.goto(shop.url("/"));
  await page.getByRole("link", { name: "1 order is waiting for units" }).click();
  await expect(rows(page)).toHaveText([/^P-1/]);
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("LAMP");
  await page.getByLabel("Quantity").fill("3");
  await button(page, "Place order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "this needs 3.Only 2 more of LAMP can be pre-ordered.",
  );

  await page.goto(shop.url("/delivery?id=PO-1"));
  await button(page, "Close…").click();
  await expect(page.getByRole("dialog")).toContainText("LAMP has 4 waiting, of which 4 would have nothing on the way.");
  await button(page, "Keep it open").click();
  await button(page, "Amend").click();
  await page.getByLabel("Quantity of LAMP").fill("3");
  await expect(page.getByText("of which 1 would have nothing on the way")).toBeVisible();
  await page.getByLabel("Quantity of LAMP").fill("4");
  await expect(page.getByText("Orders are waiting for these units")).toBeHidden();
});
