import { eq } from "drizzle-orm";
import { members } from "../lib/db/schema/accounts";
import { SEARCHED_AT_ONCE } from "../lib/services/orders/list-orders";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const line = (sku: string, quantity: number) => ({ sku, quantity });
const button = (scope, name: string) => scope.getByRole("button", { name, exact: true });
const listedIds = (page) => page.getByRole("table", { name: "Orders" }).getByRole("link");

async function level(shop, code: string): Promise<string> {
  const { actual, available } = await shop.api(`/skus/${code}`);
  return `${actual}/${available}`;
}

test.beforeEach(({ shop }) => shop.addProduct("Mug", { "MUG-BLUE": 40, "MUG-RED": 10 }));

test("takes an order from hold to return", async ({ page, shop }) => {
  const id = "<b>#1/订单?&";
  const dialog = page.getByRole("dialog");
  await shop.api("/orders", { id, buyer: "Lin", lines: [line("MUG-BLUE", 5), line("MUG-RED", 2)] });
  await page.goto(shop.url("/orders"));
  await page.getByRole("link", { name: id }).click();
  await expect(page.getByText("The stock is held until")).toBeVisible();
  await expect(button(page, "Ship")).toHaveCount(0);

  await button(page, "Mark paid").click();
  await button(page, "Ship").click();
  await expect(dialog.getByLabel("Quantity of MUG-BLUE")).toHaveValue("5");
  await dialog.getByLabel("Quantity of MUG-BLUE").fill("6");
  await button(dialog, "Ship 8 units").click();
  await expect(dialog.getByRole("alert")).toHaveText("You asked for 6 of MUG-BLUE, but this order allows at most 5.");
  expect(await level(shop, "MUG-RED")).toBe("10/8");
  await expectAccessible(page);

  await dialog.getByLabel("Quantity of MUG-BLUE").fill("3");
  await expect(dialog.getByRole("alert")).toHaveCount(0);
  await button(dialog, "Ship 5 units").click();
  await expect(page.getByText("Partly shipped")).toBeVisible();
  await button(page, "Cancel units").click();
  await button(dialog, "Cancel 2 units").click();
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText("Cancelled");
  await button(page, "Return").click();
  await dialog.getByLabel("Quantity of MUG-BLUE").fill("1");
  await dialog.getByLabel("Quantity of MUG-RED").fill("0");
  await button(dialog, "Return 1 unit").click();

  await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toHaveText([
    /^Ordered5 × MUG-BLUE, 2 × MUG-RED.*API key First key$/,
    /^Paid.*· Owner$/,
    /^Shipped3 × MUG-BLUE, 2 × MUG-RED/,
    /^Cancelled2 × MUG-BLUE/,
    /^Returned1 × MUG-BLUE/,
  ]);
  await expect(page.getByText("Partly returned")).toBeVisible();
  expect([await level(shop, "MUG-BLUE"), await level(shop, "MUG-RED")]).toEqual(["38/38", "8/8"]);
  await expectAccessible(page);
});

test("extends a hold, and edits the order once it is paid", async ({ page, shop, pageProblems }) => {
  const dialog = page.getByRole("dialog");
  await shop.api("/orders", { id: "1001", holdSeconds: 7_200, lines: [line("MUG-BLUE", 5)] });
  await page.goto(shop.url("/order?id=1001"));
  await button(page, "Extend hold").click();
  await expect(dialog.getByRole("option")).toHaveText(["1 day from now", "7 days from now", "30 days from now"]);
  await button(dialog, "Extend hold").click();
  await button(page, "Mark paid").click();
  await expect(button(page, "Ship")).toBeVisible();

  await button(page, "Edit order").click();
  await dialog.getByLabel("Quantity of MUG-BLUE").fill("4");
  await shop.api("/orders/1001/shipments", { id: "s", lines: [line("MUG-BLUE", 2)], tracking: "JD-1" });
  await button(dialog, "Save order").click();
  await expect(dialog.getByRole("alert")).toContainText("has changed since you opened the form");
  await expect(page.getByText("JD-1")).toBeVisible();
  await button(dialog, "Start again").click();
  await expect(dialog).toContainText("2 already shipped");
  await button(dialog, "Remove MUG-BLUE").click();
  await button(dialog, "Add a line").click();
  await dialog.getByLabel("SKU 2").fill("mug-red");
  await dialog.getByLabel("Quantity", { exact: true }).fill("11");
  await button(dialog, "Save order").click();
  await expect(dialog.getByRole("alert")).toHaveText("MUG-RED has 10 available, and this needs 11.");
  expect(await level(shop, "MUG-BLUE")).toBe("38/35");
  await expectAccessible(page);

  await dialog.getByLabel("Quantity", { exact: true }).fill("3");
  await loseNextAnswer(page);
  await button(dialog, "Save order").click();
  await button(dialog, "Try again").click();
  await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toHaveText([
    /^Ordered5 × MUG-BLUE/,
    /^Hold extendedHeld until/,
    /^Paid/,
    /^Shipped2 × MUG-BLUE(?! from)/,
    /^EditedMUG-BLUE: 5 → 2\sMUG-RED: 0 → 3.*Owner$/,
  ]);
  expect([await level(shop, "MUG-BLUE"), await level(shop, "MUG-RED")]).toEqual(["38/38", "10/7"]);
  pageProblems.length = 0;
});

test("ships once when the answer is lost and the seller tries again", async ({ page, shop, pageProblems }) => {
  await shop.api("/orders", { id: "1001", paid: true, lines: [line("MUG-BLUE", 5)] });
  await page.goto(shop.url("/order?id=1001"));
  await button(page, "Ship").click();
  await page.getByLabel("Quantity of MUG-BLUE").fill("2");
  await loseNextAnswer(page);
  await button(page, "Ship 2 units").click();
  await expect(page.getByText("It is safe to try again.")).toBeVisible();
  expect(await level(shop, "MUG-BLUE")).toBe("38/35");

  await button(page, "Try again").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await level(shop, "MUG-BLUE")).toBe("38/35");
  pageProblems.length = 0;
});

test("ships many orders at once, and names the one that it could not", async ({ page, shop }) => {
  for (const id of ["A", "B", "C"]) await shop.api("/orders", { id, paid: true, lines: [line("MUG-BLUE", 2)] });
  await shop.api("/orders", { id: "unpaid", lines: [line("MUG-BLUE", 1)] });
  await page.goto(shop.url("/orders"));
  await page.getByLabel("Select all paid orders on this page").check();
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page);
  await shop.api("/orders/B/cancel", { id: "c", lines: [line("MUG-BLUE", 2)] });

  await button(page, "Ship").click();
  await button(page, "Ship 3 orders").click();
  await expect(page.getByRole("dialog")).toContainText("2 shipped, 1 not:B This order has been cancelled.");
  await button(page, "Done").click();
  await button(page, "Shipped").click();
  await expect(listedIds(page)).toHaveText(["C", "A"]);
  expect(await level(shop, "MUG-BLUE")).toBe("36/35");
});

test("enters an order by hand, and finds it again", async ({ page, shop }) => {
  await shop.api("/orders", { id: "1001", lines: [line("MUG-BLUE", 1)] });
  await page.goto(shop.url("/orders"));
  await button(page, "New order").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("SKU 1").fill("mug-blue");
  await expect(dialog.getByText("Mug · 39 available")).toBeVisible();
  await button(dialog, "Add a line").click();
  await dialog.getByLabel("SKU 2").fill("MUG-RED");
  await dialog.getByLabel("Quantity").last().fill("11");
  await dialog.getByLabel("Buyer").fill("Chen Wei");
  await dialog.getByLabel("Channel").fill("Phone");
  await dialog.getByLabel("Note").fill("Gift wrap");
  await button(dialog, "Place order").click();
  await expect(dialog.getByRole("alert")).toHaveText("MUG-RED has 10 available, and this needs 11.");

  await dialog.getByLabel("Quantity").last().fill("4");
  await dialog.getByLabel("Order number").fill("1001");
  await button(dialog, "Place order").click();
  await expect(dialog.getByRole("alert")).toHaveText("There is already an order with this number.");
  await dialog.getByLabel("Order number").fill("1002");
  await button(dialog, "Place order").click();
  await expect(page.getByRole("heading", { name: "Order 1002" })).toBeVisible();
  expect(await shop.api("/orders/1002")).toMatchObject({
    status: "paid",
    channel: "Phone",
    note: "Gift wrap",
    lines: [line("MUG-BLUE", 1), line("MUG-RED", 4)],
  });

  await page.getByRole("main").getByRole("link", { name: "Orders" }).click();
  await expect(listedIds(page)).toHaveText(["1002", "1001"]);
  await page.getByRole("searchbox").fill("chen");
  await expect(listedIds(page)).toHaveText(["1002"]);
  await expect(page).toHaveURL(/q=chen/);
  await page.getByRole("searchbox").fill("");
  await button(page, "Newest first · Filters").click();
  await page.getByLabel("Sort").selectOption("Oldest first");
  await expect(listedIds(page)).toHaveText(["1001", "1002"]);
  await page.getByLabel("Channel").selectOption("Phone");
  await expect(listedIds(page)).toHaveText(["1002"]);
  await button(page, "Export").click();
  const file = await page.request.get(await page.getByRole("menuitem", { name: "CSV" }).getAttribute("href"));
  expect((await file.text()).trim().split("\r\n")).toEqual([
    expect.stringMatching(/^Order,Placed \(UTC\),Status,Buyer,Channel,SKU/),
    ...["BLUE", "RED"].map((colour) => expect.stringMatching(`Paid,Chen Wei,Phone,MUG-${colour},Mug.*Gift wrap$`)),
  ]);
});

test("refuses the writes of someone who has become a viewer, and then offers none", async ({
  page,
  shop,
  services,
}) => {
  await shop.api("/orders", { id: "1001", paid: true, lines: [line("MUG-BLUE", 1)] });
  await page.goto(shop.url("/order?id=1001"));
  await button(page, "Ship").click();
  await services.home.update(members).set({ role: "viewer" }).where(eq(members.shopId, shop.id));
  await button(page, "Ship 1 unit").click();
  await expect(page.getByText("Your role in this shop does not allow this.")).toBeVisible();
  expect(await level(shop, "MUG-BLUE")).toBe("40/39");

  await page.reload();
  await expect(page.getByRole("heading", { name: "Timeline" })).toBeVisible();
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
});

test("lists what is left to pack, keeps ticks through a search and Back, and clears every filter", async ({
  page,
  shop,
}) => {
  for (const id of ["A1", "B2"]) await shop.api("/orders", { id, paid: true, lines: [line("MUG-BLUE", 6)] });
  await shop.api("/orders/A1/cancel", { id: "c", lines: [line("MUG-BLUE", 4)] });
  await page.goto(shop.url("/orders?product=none&status=open"));
  await button(page, "Clear filters").click();
  await expect(page.getByRole("row", { name: "A1" })).toContainText("2 × MUG-BLUE of 6 ordered");

  await page.getByLabel("Select order A1").check();
  await page.getByRole("searchbox").fill("B2");
  await expect(listedIds(page)).toHaveText(["B2"]);
  await page.getByLabel("Select order B2").check();
  await page.getByRole("link", { name: "B2" }).click();
  await expect(page.getByRole("heading", { name: "Order B2" })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("2 selected")).toBeVisible();
  await shop.api("/orders/B2/shipments", { id: "s" });
  await page.reload();
  await page.getByLabel("Select order B2").click();
  await expect(page.getByText("1 selected")).toBeVisible();
});

test("searches a large shop to its first order, and never passes half a search for the whole", async ({
  page,
  shop,
  services,
  pageProblems,
}) => {
  const count = 2 * SEARCHED_AT_ONCE + 100;
  await services.dbOf(shop).$client.query(
    `INSERT INTO orders (shop_id, seq, id, buyer, status, version, fingerprint, \`lines\`, steps, created_at_ms, expires_at_ms, closed_at_ms)
      WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 299),
        numbers (n) AS (SELECT 300 * a.n + b.n + 1 FROM up a, up b)
      SELECT ?, n, CONCAT('N', n), IF(n IN (?), 'Lin', 'Ann'), 'cancelled', 1, '', '[]', '[]', 1, 0, 1 FROM numbers WHERE n <= ?`,
    [shop.id, [1, SEARCHED_AT_ONCE, count], count],
  );
  const laterStretches = "**/data/orders?cursor=*";
  const held = [];
  await page.route(laterStretches, (route) => void held.push(route));
  await page.goto(shop.url("/orders?q=lin"));
  await expect(listedIds(page)).toHaveText([`N${count}`]);
  await expect(page.getByText("Searching the other orders")).toBeVisible();

  await expect.poll(() => held.length).toBe(1);
  await held[0].abort();
  await expect(button(page, "Try again")).toBeVisible();
  await expect(listedIds(page)).toHaveCount(0);
  await page.unroute(laterStretches);
  await button(page, "Try again").click();
  await expect(listedIds(page)).toHaveText([`N${count}`, `N${SEARCHED_AT_ONCE}`, "N1"]);
  await expect(page.getByText("Searching the other orders")).toHaveCount(0);
  await expect(button(page, "Next")).toHaveCount(0);
  pageProblems.length = 0;

  await page.getByRole("searchbox").fill("nobody");
  await expect(page.getByText("No orders match")).toBeVisible();
});

test("an expired order offers a payment only while it could be taken", async ({ page, shop }) => {
  const times = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
  await shop.api("/sales", { id: "drop", sku: "MUG-RED", quota: 10, ...times });
  await shop.api("/orders", { id: "late", sale: "drop", holdSeconds: 1, lines: [line("MUG-RED", 4)] });
  await expect.poll(() => level(shop, "MUG-RED")).toBe("10/10");
  await shop.api("/orders", { id: "rival", lines: [line("MUG-RED", 7)] });
  await page.goto(shop.url("/order?id=late"));
  await expect(page.getByText("cannot be marked paid. MUG-RED has 3 available, and this needs 4.")).toBeVisible();
  await shop.api("/orders/rival/cancel", {});
  await expect(button(page, "Mark paid")).toBeVisible();
  await shop.api("/sales/drop/end", {});
  await expect(page.getByText("cannot be marked paid. The sale “drop” ended")).toBeVisible();
  await expect(button(page, "Mark paid")).toHaveCount(0);
  await button(page, "Cancel units").click();
  await expect(page.getByRole("dialog")).toContainText("no stock moves");
});

test("names a wrong field in the seller's words, in both languages", async ({ page, shop, server }) => {
  for (const [language, newOrder, addLine, told] of [
    ["en", "New order", "Add a line", "(Line 2, SKU: Must be at most 128 characters)"],
    ["zh", "新建订单", "添加一行", "第 2 行，SKU："],
  ]) {
    await page.context().addCookies([{ name: "stockade_language", value: language, url: server.url }]);
    await page.goto(shop.url("/orders"));
    await button(page, newOrder).click();
    await button(page, addLine).click();
    await page.getByLabel("SKU 1").fill("MUG-RED");
    await page.getByLabel("SKU 2").fill("x".repeat(129));
    await page.locator("form [type=submit]").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(told);
  }
});
