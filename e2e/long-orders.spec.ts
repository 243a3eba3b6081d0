import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const numbered = (start: string, count: number) => Array.from({ length: count }, (_, n) => `${start}${100 + n}`);

test("packs part of an order that lies at 100 locations, and ships the rest in one go", async ({
  page,
  shop,
  pageProblems,
}) => {
  const [codes, locations] = [numbered("S", 55), numbered("site-", 100)];
  await shop.addProduct("Tiles", Object.fromEntries(codes.map((code) => [code, 0])));
  for (const id of locations) await shop.api("/locations", { id, name: id });
  for (const sku of codes)
    await shop.api("/stock-changes", { id: sku, changes: locations.map((location) => ({ sku, location, by: 1 })) });
  await shop.api("/orders", { id: "wide", paid: true, lines: codes.map((sku) => ({ sku, quantity: 100 })) });

  await page.goto(shop.url("/pick?order=wide&view=pack"));
  await expect(page.getByText("Its other 45 lines follow once these have shipped.")).toBeVisible();
  await page.getByLabel("Scan each item, or type its code").fill("S130");
  await page.keyboard.press("Enter");
  await expect(page.getByText("S130 goes in a later parcel of this order.")).toBeVisible();
  await page.getByRole("button", { name: "OK", exact: true }).click();
  for (const code of codes.slice(0, 10)) await page.getByLabel(`Quantity of ${code}`).fill("100");
  await page.getByRole("button", { name: "Ship 1,000 units" }).click();
  await expect(page.getByText("Its other 35 lines follow once these have shipped.")).toBeVisible();

  await page.goto(shop.url("/order?id=wide"));
  await page.getByRole("button", { name: "Ship", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await loseNextAnswer(page);
  await dialog.getByRole("button", { name: "Ship 4,500 units" }).click();
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("Shipped 4,500 units")).toBeVisible();
  pageProblems.length = 0;
  const shipments = page.getByRole("list", { name: "Shipments" }).getByRole("listitem");
  await expect(shipments).toHaveText([
    /Its items$/,
    /Its itemsContinued/,
    /2,000 units, in 2,000 linesContinued/,
    /500 lines$/,
  ]);
  await shipments.first().getByText("Its items").click();
  await expect(shipments.first()).toContainText("1 × S109 from site-199");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Return", exact: true }).click();
  await expect(dialog.getByRole("combobox").first()).toHaveValue("site-199");
  const order = await shop.api("/orders/wide");
  expect([order.status, new Set(order.lines.map(({ shipped }) => shipped))]).toEqual(["shipped", new Set([100])]);
});
