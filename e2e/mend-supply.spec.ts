import { readFile } from "node:fs/promises";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { DAY_MS } from "../lib/stock/limits";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const heading = (page) => page.getByRole("heading", { level: 1 });
const effects = (page) => page.getByRole("list", { name: "When you save" }).getByRole("listitem");
const receipts = (page) => page.getByRole("list", { name: "Receipts" }).getByRole("listitem");
const line = (sku, quantity, unitCost?) => ({ sku, quantity, unitCost });
const order = (shop, lines, rest = {}) =>
  shop.api("/deliveries", { id: "PO", to: "main", supplier: "Acme", lines, ...rest });
const query = (services, shop, text, values = []) => services.dbOf(shop).$client.query(text, [...values, shop.id]);

async function printed(page) {
  await page.emulateMedia({ media: "print" });
  const text = await page.locator("body").innerText();
  await page.emulateMedia({ media: "screen" });
  return text.replace(/\s+/g, " ");
}

test.beforeEach(({ shop }) => shop.addProduct("Mug", { A: 0, B: 0, C: 0 }));

test("100 typed for the 10 that came is questioned, and corrected once though the answer is lost", async ({
  page,
  shop,
  pageProblems,
}) => {
  await order(shop, [line("A", 40, "4")]);
  await page.goto(shop.url("/delivery?id=PO&receive=1"));
  await field(page, "Arrived of A").fill("100");
  await field(page, "Unit cost of A").fill("40");
  await button(page, "Receive 100 units").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("You entered 100 of A, and the order has only 40 left to receive.");
  await expect(dialog).toContainText("You entered $40.00 each for A, and the order says $4.00.");
  await expect(button(page, "Go back")).toBeFocused();
  await button(page, "Go back").click();
  expect(await shop.api("/skus/A")).toMatchObject({ actual: 0 });
  await button(page, "Receive 100 units").click();
  await button(page, "Receive 100 anyway").click();
  await expect(heading(page)).toHaveText("POReceived");
  await expect(receipts(page)).toHaveText([/100 units · \$4,000\.00.*Owner.*\$40\.00/]);

  await button(page, "Correct…").click();
  await expect(button(page, "Correct receipt")).toBeDisabled();
  await field(page, "Arrived of A").fill("10");
  await field(page, "Unit cost of A").fill("4");
  await expect(effects(page)).toHaveText([
    "A: 90 fewer in stock and 30 more incoming.",
    /^The receipt will come to \$40\.00, not \$4,000\.00\./,
    "PO opens again.",
  ]);
  await expectAccessible(page);
  await loseNextAnswer(page, { arrives: false });
  await button(page, "Correct receipt").click();
  await expect(button(page, "Try again")).toBeEnabled();
  await expect(field(page, "Arrived of A")).toBeDisabled();
  await loseNextAnswer(page);
  await button(page, "Try again").click();
  await expect(dialog).toHaveCount(0);
  await expect(heading(page)).toHaveText("POPart received");
  await expect(receipts(page)).toHaveText([/10 units · \$40\.00.*corrected/]);
  await expect(page.getByText("Corrected a receipt, to 10 units of 1 SKU · opened again")).toHaveCount(1);
  expect(await shop.api("/skus/A")).toMatchObject({ actual: 10, incoming: 30, unitCost: "4.0000" });
  expect(await shop.api("/audit")).toMatchObject({ ok: true });
  pageProblems.length = 0;
});

test("a correction that would leave orders short names them, and goes as far as it can", async ({ page, shop }) => {
  await order(shop, [line("A", 100), line("B", 5)]);
  await shop.api("/deliveries/PO/receipts", { id: "r", lines: [line("A", 100)] });
  await shop.api("/orders", { id: "gone", paid: true, lines: [line("A", 15)] });
  await shop.api("/orders/gone/shipments", { id: "s" });
  await shop.api("/orders", { id: "waiting", paid: true, lines: [line("A", 7)] });
  await page.goto(shop.url("/delivery?id=PO"));
  await button(page, "Correct…").click();
  for (const [typed, words] of [
    ["10", "Main has 85 of A, and this needs 90."],
    ["20", "This order would be short: waiting."],
  ]) {
    await field(page, "Arrived of A").fill(typed);
    await button(page, "Correct receipt").click();
    await expect(page.getByText(words)).toBeVisible();
    await expect(page.getByText("The lowest that the stock allows is 22 of A.")).toBeVisible();
  }
  await button(page, "Fill in the lowest").click();
  await field(page, "Add a line…").selectOption("B");
  await field(page, "Arrived of B").fill("3");
  await field(page, "Damaged of B").fill("1");
  await expect(effects(page)).toHaveText([
    "A: 78 fewer in stock and 78 more incoming.",
    "B: 2 more in stock, 1 more set aside, and 3 fewer incoming.",
  ]);
  await button(page, "Correct receipt").click();
  await expect(receipts(page)).toHaveText([/^25 units/]);
  expect(await shop.api("/skus/A")).toMatchObject({ actual: 7, available: 0, incoming: 78 });
});

for (const when of ["before", "after"]) {
  test(`the second to receive a box is asked, ${when} their screen has heard of the first`, async ({
    page,
    shop,
    browser,
    ownerSession,
  }) => {
    await order(shop, [line("A", 10), line("B", 1)]);
    const first = await (await browser.newContext({ storageState: ownerSession })).newPage();
    for (const each of [first, page]) {
      await each.goto(shop.url("/delivery?id=PO&receive=1"));
      await field(each, "Arrived of A").fill("10");
    }
    const old = await (await page.request.get(shop.url("/data/delivery?id=PO"))).json();
    let isBehind = when === "before";
    await page.route("**/data/delivery?*", (route) => (isBehind ? route.fulfill({ json: old }) : route.continue()));
    page.on("request", (request) => {
      if (request.headers()["next-action"]) isBehind = false;
    });
    await button(first, "Receive 10 units").click();
    await expect(receipts(first)).toHaveCount(1);
    await first.context().close();
    if (when === "after") {
      await page.reload();
      await expect(page.getByText("Since you began, Owner received 10 of A")).toBeVisible();
    }

    await button(page, "Receive 10 units").click();
    await expect(page.getByRole("dialog", { name: "Is this the same box?" })).toContainText("Owner received 10 of A");
    expect(await shop.api("/skus/A")).toMatchObject({ actual: 10 });
    await button(page, when === "before" ? "Same box: discard mine" : "Receive 10 more").click();
    await expect(receipts(page)).toHaveCount(when === "before" ? 1 : 2);
    expect(await shop.api("/skus/A")).toMatchObject({ actual: when === "before" ? 10 : 20 });
    await button(page, "Receive").click();
    await expect(field(page, "Arrived of A")).toHaveValue("");
    await field(page, "Arrived of B").fill("1");
    await button(page, "Receive 1 unit").click();
    await expect(heading(page)).toHaveText("POReceived");
  });
}

test("a draft with free goods is printed with the supplier's codes, sent, amended and received", async ({
  page,
  shop,
  services,
}) => {
  await query(services, shop, "UPDATE skus SET supplier_code = CONCAT('00', code) WHERE shop_id = ?");
  await page.goto(shop.url("/delivery?draft=d"));
  const prints = [];
  await page.exposeFunction("printed", () => prints.push(1));
  await page.evaluate(() => Object.assign(window, { print: window.printed }));
  await field(page, "Supplier").fill("Acme");
  await button(page, "Paste a list").click();
  await field(page, "Rows").fill("A\t10\t6\nB\t4\t1");
  await button(page, "Add lines").click();
  await button(page, "Add free units of A").click();
  await field(page, "Quantity of A, line 2").fill("2");
  await field(page, "Unit cost of A, line 2").fill("6");
  await expect(page.getByText("Another line has this cost.")).toBeVisible();
  await field(page, "Unit cost of A, line 2").fill("0");
  await expect(page.getByText("2 SKUs, 16 units · $64.00")).toBeVisible();
  await button(page, "Save and print").click();
  await expect.poll(() => prints).toHaveLength(1);
  expect(await printed(page)).toMatch(
    /^Purchase order PO-1001 · Draft Supplier Acme .* A 00A Mug 10 \$6\.00 \$60\.00 A 00A Mug 2 Free \$0\.00 B 00B .* Total 16 \$64\.00$/,
  );
  await button(page, "Send purchase order").click();

  await button(page, "Amend").click();
  await field(page, "Expected").fill("2035-03-01");
  await button(page, "Remove B").click();
  await field(page, "Search for a SKU").fill("C");
  await button(page, "Add").click();
  await field(page, "Unit cost of C").fill("3");
  await button(page, "Add free units of C").click();
  await expect(effects(page)).toHaveText(["C: 2 more incoming.", "B: 4 fewer incoming."]);
  await expectAccessible(page);
  await button(page, "Save changes").click();
  await expect(page.getByText("Amended, to 14 units in all · expected Mar 1, 2035")).toBeVisible();
  await button(page, "Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: /csv/i }).click(),
  ]);
  expect(await readFile(await file.path(), "utf8")).toMatch(
    /SKU,Supplier’s code,.*\nA,'00A,Mug,,10,6.00,60.00,.*\nA,'00A,Mug,,2,0.00,/s,
  );

  await button(page, "Receive").click();
  await button(page, "Fill in all that is left").click();
  await expect(field(page, "Free of A")).toHaveAttribute("placeholder", "2");
  await button(page, "Receive 14 units").click();
  await expect(receipts(page)).toHaveText([/^14 units · \$63\.00/]);
  expect(await shop.api("/skus/A")).toMatchObject({ actual: 12, incoming: 0, unitCost: "5.0000" });
});

test("an order that has closed takes a late extra, some of it free", async ({ page, shop }) => {
  await order(shop, [line("A", 10, "6")]);
  await shop.api("/deliveries/PO/receipts", { id: "r" });
  await page.goto(shop.url("/delivery?id=PO"));
  await button(page, "Amend").click();
  await field(page, "Quantity of A").fill("9");
  await expect(page.getByText("10 received. If that is wrong, correct the receipt first.")).toBeVisible();
  await shop.api("/deliveries/PO/amendments", { id: "theirs", expectedAt: "2035-01-01" });
  await field(page, "Quantity of A").fill("15");
  await button(page, "Save changes").click();
  await button(page, "Start from how it is now").click();
  await field(page, "Quantity of A").fill("15");
  await expect(effects(page)).toHaveText(["A: 5 more incoming.", "PO opens again."]);
  await button(page, "Save changes").click();

  await button(page, "Receive").click();
  await field(page, "Arrived of A").fill("6");
  await button(page, "Some are free").click();
  await field(page, "Free of A").fill("1");
  await button(page, "Receive 6 units").click();
  await expect(receipts(page)).toHaveText([/^6 units · \$30\.00.*Free/, /^10 units · \$60\.00/]);
  expect(await shop.api("/deliveries/PO")).toMatchObject({ status: "closed", expectedAt: "2035-01-01" });
});

test("a long receipt shows its lines when asked, and follows its correction", async ({ page, shop }) => {
  const codes = Array.from({ length: 101 }, (_, n) => `S${n}`);
  await shop.addProduct("Sock", Object.fromEntries(codes.map((code) => [code, 0])));
  await order(
    shop,
    codes.map((code) => line(code, 2, "1")),
  );
  await shop.api("/deliveries/PO/receipts", { id: "r" });
  await page.goto(shop.url("/delivery?id=PO"));
  await button(page, "Show lines").click();
  await expect(receipts(page)).toHaveText([/^202 units · \$202\.00/]);
  await button(page, "Correct…").click();
  await field(page, "Arrived of S7").fill("0");
  await button(page, "Correct receipt").click();
  await expect(receipts(page)).toHaveText([/^200 units · \$200\.00/]);
});

test("a transfer changes its date, and has its receipt corrected", async ({ page, shop }) => {
  await shop.api("/stock-changes", { id: "in", changes: [{ sku: "A", by: 10 }] });
  await shop.api("/locations", { id: "north", name: "North" });
  await shop.api("/deliveries", { id: "TR", from: "main", to: "north", lines: [line("A", 8)] });
  await page.goto(shop.url("/delivery?id=TR"));
  await button(page, "Change date").click();
  await field(page, "Expected").fill("2035-03-01");
  await button(page, "Save changes").click();
  await button(page, "Receive").click();
  await button(page, "Fill in all that is left").click();
  await button(page, "Receive 8 units").click();
  await button(page, "Correct…").click();
  await field(page, "Arrived of A").fill("3");
  await expect(effects(page)).toHaveText(["A: 5 fewer at North and 5 more incoming.", "TR opens again."]);
  await button(page, "Correct receipt").click();
  await expect(heading(page)).toHaveText("TRPart received");
  expect(await shop.api("/deliveries/TR")).toMatchObject({ expectedAt: "2035-03-01", lines: [{ received: 3 }] });
});

test("a mistyped supplier is renamed, merged or deleted, and Reorder rounds to its packs", async ({
  page,
  shop,
  services,
}) => {
  const skus = Object.entries({ A: "Acne", B: "Acme Ltd", C: "Oops" }).map(([code, supplier]) => ({ code, supplier }));
  await editSkus(services, { shop, actor: "cli" }, { skus });
  await order(shop, [line("B", 1)], { supplier: "Acme Ltd" });
  const act = async (name, action) => {
    await button(page, `Actions for ${name}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  };
  const listed = page.getByRole("table", { name: "Suppliers" }).getByRole("link");
  await page.goto(shop.url("/suppliers"));
  await act("Acne", "Rename");
  await field(page, "Name").fill("Acme");
  await button(page, "Rename").click();
  await expect(listed).toHaveText(["Acme", "Acme Ltd", "Oops"]);

  await act("Acme Ltd", "Delete");
  await button(page, "Delete supplier").click();
  await expect(page.getByText("Acme Ltd has open purchase orders.")).toBeVisible();
  await button(page, "Cancel").click();
  await act("Acme Ltd", "Rename");
  await field(page, "Name").fill("acme");
  await button(page, "Rename").click();
  await button(page, "Merge them…").click();
  await expect(field(page, "Supplier to keep")).toHaveValue("Acme");
  await button(page, "Merge").click();
  await expect(page.getByText("Formerly Acme Ltd, Acne")).toBeVisible();
  await act("Acme", "Forget a former name");
  await field(page, "Former name").selectOption("Acne");
  await button(page, "Forget name").click();
  await act("Oops", "Delete");
  await button(page, "Delete supplier").click();
  await expect(listed).toHaveText(["Acme"]);
  await expect(page.getByText("Formerly Acme Ltd", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.goto(shop.url("/deliveries"));
  await expect(page.getByRole("cell", { name: "Acme", exact: true })).toBeVisible();

  await shop.api("/stock-changes", { id: "in", changes: [{ sku: "A", by: 30 }] });
  await query(services, shop, "UPDATE ledger SET at_ms = at_ms - ? WHERE shop_id = ?", [40 * DAY_MS]);
  await query(services, shop, "UPDATE skus SET pack_size = 12 WHERE shop_id = ?");
  await shop.api("/orders", { id: "all", paid: true, lines: [line("A", 30)] });
  await page.goto(shop.url("/reorder"));
  await expect(page.getByRole("cell", { name: "order 30. Rounded up to 3 packs of 12, that is 36." })).toBeVisible();
});
