import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { workbookOf } from "../test/workbook";
import { expect, expectAccessible, test } from "./support/seller";

const sample = (name: string) => `test/stock-files/${name}`;
const csv = (content: string | Buffer) => ({ name: "count.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
const choose = (page: Page, file) => page.getByLabel(/Choose (a|another) file/).setInputFiles(file);
const rowOf = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();

async function apply(page: Page, outcome: string) {
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText(`Imported ${outcome}.`)).toBeVisible();
}

async function download(page: Page, menu: string, format: RegExp) {
  await page.getByRole("button", { name: menu }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: format }).click(),
  ]);
  return readFile(await file.path());
}

async function stockOf(shop) {
  const { items } = await shop.api("/skus?limit=1000");
  return Object.fromEntries(items.map(({ code, actual }) => [code, actual]));
}

test("a seller previews a catalogue, applies it, and mends the refused row", async ({ page, shop }) => {
  await shop.addProduct("Oak spoon", { SPOON: 4 });
  await page.goto(shop.url("/import"));
  await expectAccessible(page);
  await choose(page, sample("shopify-products.csv"));

  await expect(rowOf(page, "SPOON")).toContainText("4 → 25");
  await expect(rowOf(page, "Gift wrap")).toContainText("a quantity but no SKU");
  await expect(page.getByLabel("Columns read")).toContainText("Variant Inventory Qty");
  await expectAccessible(page);
  expect(await stockOf(shop)).toEqual({ SPOON: 4 });
  await apply(page, "3 new SKUs and 1 changed count");
  expect(await stockOf(shop)).toEqual({ "APRON-SG-S": 12, "APRON-SG-L": 0, "0412": 7, SPOON: 25 });

  const refused = String(await download(page, "Download refused rows", /CSV/));
  await choose(page, csv(refused.replace(",Gift wrap", "WRAP,Gift wrap")));
  await apply(page, "1 new SKU and 0 changed counts");
  expect(await stockOf(shop)).toMatchObject({ WRAP: 1 });
});

test("a seller imports a three-site file, and then one site's count", async ({ page, shop }) => {
  const levelsOfJug = async () => {
    const { levels } = await shop.api("/skus/JUG");
    return Object.fromEntries(levels.filter(({ units }) => units > 0).map(({ location, units }) => [location, units]));
  };
  await shop.addProduct("Jug", { JUG: 15 });
  await page.goto(shop.url("/import"));
  const sites = "JUG;Barn;11;A-1;1,50 €\nJUG;Market stall;4;;\nJUG;Van;2;;\nCUP;Van;6;V-2;0,80 €";
  await choose(page, csv(`SKU;Location;On hand;Bin;Cost\n${sites}`));
  await expect(rowOf(page, "JUG")).toContainText("15 → 17");
  await expect(page.getByText("This file names 3 locations")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Create 3 locations");
  await expect(page.getByText("15 units of these SKUs stay at Main")).toBeVisible();
  await page.getByLabel("Barn", { exact: true }).selectOption("Main");
  await expect(rowOf(page, "JUG")).toContainText("Main 15 → 11");
  await expect(rowOf(page, "JUG")).toContainText("Unit cost: 1.50");
  await expectAccessible(page);
  await apply(page, "1 new SKU and 1 changed SKU");
  expect(await levelsOfJug()).toEqual({ main: 11, "market-stall": 4, van: 2 });

  await choose(page, csv("SKU,Count\nJUG,9"));
  await page.getByLabel("Which location is this file for?").selectOption("Van");
  await apply(page, "0 new SKUs and 1 changed count");
  expect(await levelsOfJug()).toEqual({ main: 11, "market-stall": 4, van: 9 });

  await page.goto(shop.url("/import"));
  const exported = String(await download(page, "Export", /CSV/));
  expect(exported).toContain("JUG,Jug,,Main,11,,,A-1,,,1.50");
  await choose(page, csv(exported));
  await expect(page.getByText("This file changes nothing.")).toBeVisible();
});

test("a seller picks the columns and the encoding where the file does not say", async ({ page, shop }) => {
  await page.goto(shop.url("/import"));
  await choose(page, csv("Ref,Stall,Barn\nJUG,4,11"));
  await expect(page.getByText("The headers found are: Ref, Stall, Barn")).toBeVisible();
  await page.getByLabel("SKU", { exact: true }).selectOption("Ref");
  await page.getByLabel("New count", { exact: true }).selectOption("Stall");
  await page.getByLabel("New count, column 2").selectOption("Barn");
  await expect(rowOf(page, "JUG")).toContainText("15");
  await apply(page, "1 new SKU and 0 changed counts");

  await choose(page, csv("Ref,Stall,Barn\nJUG,1,2"));
  await expect(page.getByText("The columns are those picked for the last file")).toBeVisible();
  await expect(rowOf(page, "JUG")).toContainText("15 → 3");

  await choose(page, csv(Buffer.from("bbf5bac52cbfe2b4e60ab2e8b1ad2c33", "hex")));
  await expect(page.getByText("not text in the UTF-8 encoding")).toBeVisible();
  await page.getByLabel("Text encoding").selectOption("gb18030");
  await expect(page.getByText("Most of this file’s codes are new")).toBeVisible();
  await apply(page, "1 new SKU and 0 changed counts");
  expect(await stockOf(shop)).toEqual({ JUG: 15, 茶杯: 3 });
});

test("a big preview is paged, outlives a reload, and refuses a count that has gone stale", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  // Its notes take it past what a server action could carry.
  const rows = Array.from({ length: 600 }, (_, at) => `BULK-${at},1,${"x".repeat(2_000)}`);
  await page.goto(shop.url("/import"));
  await choose(page, csv(["sku,quantity,notes", ...rows, "MUG,50,"].join("\n")));
  await page.getByRole("button", { name: "Next" }).click();
  await expect(rowOf(page, "BULK-99")).toBeVisible();

  await shop.api("/stock-changes", { id: "broken", changes: [{ sku: "MUG", by: -3 }] });
  await page.reload();
  await apply(page, "600 new SKUs and 0 changed counts");
  await page.getByRole("button", { name: /^Refused/ }).click();
  await expect(rowOf(page, "MUG")).toContainText("actual went from 40 to 37 since the preview");
  expect(await stockOf(shop)).toMatchObject({ MUG: 37, "BULK-599": 1 });
});

test("a seller exports stock, edits it and imports it, safe from what shipped in between", async ({ page, shop }) => {
  const codes = ["0017", "1320633609858965506", "=1+1", "红色-XL"];
  await shop.addProduct("Odd codes", Object.fromEntries(codes.map((code) => [code, 10])));
  await shop.addProduct("Other", { OTHER: 10 });
  await page.goto(shop.url("/inventory?q=odd"));
  const workbook = await download(page, "Export", /xlsx/);
  const exported = String(await download(page, "Export", /CSV/));
  expect(exported).not.toContain("OTHER");

  await shop.api("/orders", { id: "1", lines: [{ sku: "红色-XL", quantity: 2 }], paid: true });
  await shop.api("/orders/1/shipments", { id: "1" });
  await page.goto(shop.url("/import"));
  await choose(page, { name: "stock.xlsx", mimeType: "application/octet-stream", buffer: workbook });
  await expect(page.getByText("This file changes nothing.")).toBeVisible();
  await choose(page, csv(exported.replaceAll(",10,,0,", ",10,25,0,")));
  await expect(rowOf(page, "红色-XL")).toContainText("the file has 10 as current, but actual is now 8");
  await expect(rowOf(page, "红色-XL")).toContainText("change the row’s current count to 8");
  await apply(page, "0 new SKUs and 3 changed counts");
  expect(await stockOf(shop)).toEqual({ "0017": 25, "1320633609858965506": 25, "=1+1": 25, "红色-XL": 8, OTHER: 10 });

  await page.goto(shop.url("/activity?kind=set"));
  const ledger = String(await download(page, "Export", /CSV/))
    .trim()
    .split("\r\n");
  expect(ledger).toHaveLength(4);
  expect(ledger[3]).toContain("'0017,Count set,15,15,25,25,owner@example.com,Stock count,Import: count.csv");
});

test("a seller answers the preview's questions about codes, lots and the decimal mark", async ({ page, shop }) => {
  await page.goto(shop.url("/import"));
  await choose(page, csv("Name;Size;Lot;Quantity\nOak tray;Small;1;30\nOak tray;Small;2;12\nPeg;;1;2,000"));
  await press(page, "Make codes");
  await expect(page.getByText("Columns not read: Lot")).toBeVisible();
  await expect(page.getByText("“2,000” can be read in two ways")).toBeVisible();
  await expectAccessible(page);
  await press(page, /^A comma/);
  await expect(rowOf(page, "PEG").getByRole("cell", { name: "2", exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).last().click();
  await press(page, /^A point/);
  await press(page, "Add them up");
  // As a list, which waits for the two rows to become one. A single text fails at once on two matches.
  await expect(rowOf(page, "OAK-TRAY-SMALL")).toHaveText([/Added up from 2 rows/]);
  await apply(page, "2 new SKUs and 0 changed counts");
  expect(await stockOf(shop)).toEqual({ "OAK-TRAY-SMALL": 42, PEG: 2000 });
});

test("a preview shows the units that it takes off, and the sheets that it does not read", async ({ page, shop }) => {
  await page.goto(shop.url("/import"));
  await choose(page, sample("shopify-states.csv"));
  await expect(page.getByText("8 units that the file says may not be sold")).toBeVisible();
  await expect(rowOf(page, "HONEY")).toContainText("12 in the file − 3 unavailable − 4 committed elsewhere = 5");

  const row = (...cells) => `<row>${cells.map((cell) => `<c t="str"><v>${cell}</v></c>`).join("")}</row>`;
  const buffer = await workbookOf(["East", "West"].map((name) => ({ name, rows: row("sku", "qty") + row(name, 1) })));
  await choose(page, { name: "stock.xlsx", mimeType: "application/octet-stream", buffer });
  await expect(page.getByText("Sheets not read: West")).toBeVisible();
  await press(page, "Change columns");
  await page.getByLabel("Sheet").selectOption("West");
  await expect(page.getByText("Sheets not read: East")).toBeVisible();
  await apply(page, "1 new SKU and 0 changed counts");
  expect(await stockOf(shop)).toEqual({ West: 1 });
});

test("a delivery note is added once, until the seller asks for it again", async ({ page, shop, pageProblems }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await page.goto(shop.url("/import"));
  const note = csv("SKU,Quantity\nMUG,12");
  await choose(page, note);
  await press(page, "Add to stock");
  await expect(rowOf(page, "MUG")).toContainText("40 → 52");
  await page.route(/\/import\?preview=/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, "Apply");
  await expect(page.getByText("Imported 0 new SKUs and 1 changed count.")).toBeVisible();
  expect(pageProblems.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);

  await choose(page, note);
  await expect(page.getByText("Nothing has changed now")).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toHaveCount(0);
  expect(await stockOf(shop)).toEqual({ MUG: 52 });
  await press(page, "Import it again");
  await expect(page.getByText("Applying it again adds its units once more")).toBeVisible();
  await apply(page, "0 new SKUs and 1 changed count");
  expect(await stockOf(shop)).toEqual({ MUG: 64 });
});

test("a mended delivery note is not taken for a count, and adds only what differs", async ({ page, shop }) => {
  await shop.addProduct("Tableware", { MUG: 100, CUP: 100, JUG: 100 });
  await page.goto(shop.url("/import"));
  const note = "SKU,Quantity\nMUG,10\nCUP,5\nJUG,six";
  await choose(page, { ...csv(note), name: "Delivery 881.csv" });
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await expectAccessible(page);
  await press(page, "It is a delivery");
  await apply(page, "0 new SKUs and 2 changed counts");

  await choose(page, csv(note.replace("six", "6")));
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await press(page, "It is a delivery");
  await expect(page.getByText("shares rows with “Delivery 881.csv”")).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await expect(page.getByRole("row")).toHaveText([/SKU/, /JUG.*100 → 106/]);
  await press(page, "Another delivery");
  await expect(rowOf(page, "MUG")).toContainText("110 → 120");
  await press(page, "The same note, mended");
  await apply(page, "0 new SKUs and 1 changed count");
  expect(await stockOf(shop)).toEqual({ MUG: 110, CUP: 105, JUG: 106 });
});

test("a note of the same name waits for an answer, and says what mending it leaves", async ({ page, shop }) => {
  await shop.addProduct("Tableware", { "MUG-B": 100, CUP: 100 });
  await page.goto(shop.url("/import"));
  const note = (rows: string) => ({ ...csv(`SKU,Quantity,Unit price\n${rows}`), name: "Delivery 62.csv" });
  await choose(page, note("CUP,10,2\nMUGB,30,4"));
  await press(page, "It is a delivery");
  await expect(rowOf(page, "MUGB")).toContainText("The shop has MUG-B.");
  await apply(page, "1 new SKU and 1 changed SKU");

  await choose(page, note("CUP,12,3\nMUG-B,30,4"));
  await press(page, "It is a delivery");
  await expect(page.getByText("has the name or title of “Delivery 62.csv”")).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await expectAccessible(page);
  await press(page, "The same note, mended");
  await expect(page.getByText("The earlier note added 30 × MUGB")).toBeVisible();
  await expect(rowOf(page, "CUP")).toContainText("The price 3 is not taken for the units that the earlier note added");
  await apply(page, "0 new SKUs and 2 changed SKUs");
  expect(await stockOf(shop)).toEqual({ "MUG-B": 130, CUP: 112, MUGB: 30 });
});

test("a note for goods on an open order points there, and waits", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 10 });
  await shop.api("/deliveries", { id: "PO-7", to: "main", supplier: "Acme", lines: [{ sku: "MUG", quantity: 40 }] });
  await page.goto(shop.url("/import"));
  await choose(page, csv("SKU,Quantity\nMUG,40"));
  await press(page, "Add to stock");
  await expect(page.getByText("still incoming on PO-7 (1 SKU)")).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await expectAccessible(page);
  await press(page, "These are other goods");
  await expect(page.getByRole("button", { name: "Apply" })).toBeEnabled();
  await press(page, "Undo");
  await page.getByRole("link", { name: "Receive PO-7" }).click();
  await expect(page.getByLabel("Arrived of MUG")).toBeVisible();
  expect(await stockOf(shop)).toEqual({ MUG: 10 });
});

test("an invoice is asked about, and one that was taken as a count is not said to have been added", async ({
  page,
  shop,
}) => {
  await shop.addProduct("Towel", { TOWEL: 181 });
  await page.goto(shop.url("/import"));
  const invoice = csv("Item code,Quantity,Unit price,Amount\nTOWEL,20,1.20,24");
  await choose(page, invoice);
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await press(page, "It is a count");
  await apply(page, "0 new SKUs and 1 changed count");
  await choose(page, invoice);
  await press(page, "Import it again");
  await press(page, "Add to stock");
  await expect(page.getByText(/applied as a count on .* does not undo that count/)).toBeVisible();
  await expect(rowOf(page, "TOWEL")).toContainText("20 → 40");
});

test("a mended count puts no sold unit back, until the seller calls it a fresh count", async ({ page, shop }) => {
  await shop.addProduct("Tableware", { MUG: 100, CUP: 100, JUG: 100 });
  await page.goto(shop.url("/import"));
  const count = "SKU,Quantity\nMUG,10\nCUP,5\nJUG,six";
  await choose(page, { ...csv(count), name: "Friday.csv" });
  await apply(page, "0 new SKUs and 2 changed counts");
  await shop.api("/orders", { id: "web-1", lines: [{ sku: "MUG", quantity: 4 }], paid: true });
  await shop.api("/orders/web-1/shipments", { id: "parcel" });

  await choose(page, csv(count.replace("six", "6")));
  await expect(page.getByText(/the count “Friday.csv”.*1 SKU has the same number/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Apply" })).toBeDisabled();
  await expect(page.getByRole("row")).toHaveText([/SKU/, /JUG.*100 → 6/]);
  await expectAccessible(page);
  await press(page, "A fresh count");
  await expect(rowOf(page, "MUG")).toContainText("6 → 10");
  await press(page, "The same count, mended");
  await apply(page, "0 new SKUs and 1 changed count");
  expect(await stockOf(shop)).toEqual({ MUG: 6, CUP: 5, JUG: 6 });
});

test("a seller says what a row of sums and an unread column are", async ({ page, shop }) => {
  await page.goto(shop.url("/import"));
  await choose(page, csv("SKU,Stock,In open orders\nHAT,7,2\nHAT-S,3,2\nHAT-L,4,0"));
  await expect(page.getByText("“In open orders” looks like units held for orders")).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByText("2 rows wait for your answer above")).toBeVisible();
  await expect(page.getByRole("button", { name: "Download refused rows" })).toHaveCount(0);
  await press(page, "Skip as totals");
  await expect(rowOf(page, "HAT-S")).toContainText("2 of this count may not be for sale");
  await press(page, "Read it that way");
  await apply(page, "2 new SKUs and 0 changed counts");
  expect(await stockOf(shop)).toEqual({ "HAT-S": 1, "HAT-L": 4 });
});

test("an export leaves later edits alone, and its preview shows what a typed cell replaces", async ({ page, shop }) => {
  await shop.addProduct("Tableware", { MUG: 10, CUP: 10, JUG: 10 });
  await page.goto(shop.url("/import"));
  await choose(page, csv("SKU,Bin,Supplier\nMUG,A-1,Acme\nCUP,A-2,Acme"));
  await apply(page, "0 new SKUs and 2 changed SKUs");
  await page.goto(shop.url("/import"));
  const exported = String(await download(page, "Export", /CSV/));
  await choose(page, csv("SKU,Supplier\nMUG,Bolt"));
  await apply(page, "0 new SKUs and 1 changed SKU");

  await choose(page, csv(exported.replace("A-1", "C-7")));
  await expect(page.getByRole("row")).toHaveText([/SKU/, /MUG.*Bin: A-1 → C-7/]);
  await expect(rowOf(page, "MUG")).toContainText("not taken: supplier Acme.");
  await press(page, "Take the file’s details");
  await expect(rowOf(page, "MUG")).toContainText("Supplier: Bolt → Acme");
  await press(page, "Undo");
  await expect(page.getByText("1 SKU was edited since this export")).toBeVisible();
  await apply(page, "0 new SKUs and 1 changed SKU");
  expect(await shop.api("/skus/MUG")).toMatchObject({ supplier: "Bolt" });

  await choose(page, csv(exported.replace("A-1", "C-7")));
  await press(page, "Import it again");
  await expect(page.getByText("A new count is refused where the row’s current count")).toBeVisible();
});

test("a count below pending stops the SKU selling in one click", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await shop.api("/orders", { id: "web-1", lines: [{ sku: "MUG", quantity: 6 }], paid: true });
  await page.goto(shop.url("/import"));
  await choose(page, csv("SKU,Quantity\nMUG,0"));
  await expect(rowOf(page, "MUG").getByRole("link", { name: "web-1" })).toBeVisible();
  await press(page, "Set to 6 and stop selling");
  await expect(rowOf(page, "MUG")).toContainText("Actual is now 6, and none are on sale");
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 6, available: 0 });
});

test("a seller makes bundles by file, and is told which rows cannot be one", async ({ page, shop }) => {
  await shop.addProduct("Coffee", { BEAN: 7, DUO: 0, TRIO: 0 });
  await page.goto(shop.url("/import"));
  await choose(page, csv("SKU,Parts\nDUO,BEAN*2\nTRIO,BEAN*3"));
  await apply(page, "0 new SKUs and 2 changed SKUs");
  const rows = 'BOX,Gift box,,"2 x BEAN, 1 x MUG"\nMUG,Mug,5,\nDUO,,,BEAN×2+MUG×2\nTRIO,,2,\nSET,Tea set,,TEAA*2; MUG';
  await choose(page, csv(`SKU,Product,Quantity,Parts\n${rows}`));

  await expect(rowOf(page, "Gift box")).toContainText("A bundle of 2 × BEAN, 1 × MUG.");
  await expect(rowOf(page, "DUO")).toContainText("Parts: 2 × BEAN → 2 × BEAN, 2 × MUG.");
  await expect(rowOf(page, "Tea set")).toContainText("The part “TEAA” is neither in the shop nor in this file.");
  await expect(page.getByText("1 SKU becomes a bundle.")).toBeVisible();
  await press(page, /^All/);
  await expect(rowOf(page, "TRIO")).toContainText("its count is left out");
  await expectAccessible(page);
  await apply(page, "2 new SKUs and 1 changed SKU");
  expect(await stockOf(shop)).toEqual({ BEAN: 7, MUG: 5, BOX: 3, DUO: 2, TRIO: 2 });
});
