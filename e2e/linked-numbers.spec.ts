import { expect, test } from "./support/seller";

const lines = (units: Record<string, number>) => Object.entries(units).map(([sku, quantity]) => ({ sku, quantity }));
const numberIn = (text: string): number => Number(/[\d,]+/.exec(text)[0].replaceAll(",", ""));

/** A page is streamed in hidden, and shown a moment after it has loaded. */
async function open(page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

/** Reads every page of the list on screen. */
async function readList(page): Promise<{ rows: number; units: number; total: number }> {
  const cells = page.getByRole("table", { name: "Orders" }).locator("tbody td:last-child");
  const next = page.getByRole("button", { name: "Next" });
  const total = numberIn(await page.locator('dt:text-is("Total units") + dd').innerText());
  const units: number[] = [];
  for (;;) {
    units.push(...(await cells.allInnerTexts()).map(numberIn));
    if (!(await next.isVisible()) || (await next.isDisabled())) break;
    const first = page.getByRole("table", { name: "Orders" }).getByRole("link").first();
    const before = await first.innerText();
    await next.click();
    await expect(first).not.toHaveText(before);
  }
  return { rows: units.length, units: units.reduce((sum, each) => sum + each, 0), total };
}

test("every number that is a link opens a list that adds up to it", async ({ page, shop }) => {
  await shop.addProduct("Mug", { BLUE: 500, RED: 500 });
  await shop.addProduct("Cap", { CAP: 500, LOW: 2, OUT: 0, GONE: 0 });
  const order = (id: string, units, paid = true) => shop.api("/orders", { id, paid, lines: lines(units) });
  await order("mixed", { CAP: 9, BLUE: 4, RED: 3 });
  await shop.api("/orders/mixed/shipments", { id: "s", lines: lines({ BLUE: 1, RED: 3 }) });
  await order("part-cancelled", { CAP: 6 });
  await shop.api("/orders/part-cancelled/cancel", { id: "c", lines: lines({ CAP: 4 }) });
  await order("held", { RED: 5, CAP: 2, BLUE: 1 }, false);
  await order("paid-late", { RED: 7 }, false);
  await shop.api("/orders/paid-late/cancel", { id: "c", lines: lines({ RED: 2 }) });
  await shop.api("/orders/paid-late/pay", {});
  await order("amended", { CAP: 4, BLUE: 2 });
  await shop.api("/orders/amended/amendments", { id: "a", lines: lines({ BLUE: 3, RED: 2 }) });
  await order("cart", { CAP: 3 }, false);
  await shop.api("/orders/cart/amendments", { id: "a", lines: lines({ BLUE: 2 }) });
  await order("shipped", { BLUE: 8 });
  await shop.api("/orders/shipped/shipments", { id: "s" });
  await order("refunded", { BLUE: 30 });
  await shop.api("/orders/refunded/cancel", {});
  // More than a page, and of three lines, so that a page of payments ends within an order.
  await Promise.all(Array.from({ length: 51 }, (_, index) => order(`bulk-${index}`, { BLUE: 2, CAP: 1, RED: 1 })));

  const followed: number[] = [];
  for (const path of ["", "/inventory", "/sku?code=BLUE", "/sales", "/pace"]) {
    await open(page, shop.url(path));
    if (path === "") await page.locator('dt:text-is("Today") + dd a').waitFor();
    const links = await page
      .getByRole("main")
      .getByRole("link", { name: /^[\d,]+$/ })
      .all();
    const numbers = await Promise.all(
      links.map(async (link) => [await link.getAttribute("href"), numberIn(await link.innerText())]),
    );
    for (const [href, number] of numbers) {
      followed.push(number);
      await open(page, new URL(href, shop.url()).href);
      if (number === 0) await expect(page.getByText(/^Nothing sold/)).toBeVisible();
      else expect(await readList(page), href).toMatchObject({ units: number, total: number });
    }
  }
  // Sold today, yesterday and in 30 days; pending of the shop, and of each product and SKU; BLUE's pending, held and committed.
  expect(followed).toEqual([240, 0, 240, 238, 64, 64, 174, 111, 63, 111, 3, 108]);

  for (const [name, count, countRows] of [
    [/^Orders to ship/, 55, async () => (await readList(page)).rows],
    [/^Out of stock/, 2, () => page.getByLabel(/^Actual of /).count()],
    [/^Low stock/, 1, () => page.getByLabel(/^Actual of /).count()],
  ]) {
    await open(page, shop.url());
    const tile = page.getByRole("link", { name });
    expect(numberIn(await tile.innerText())).toBe(count);
    await open(page, new URL(await tile.getAttribute("href"), shop.url()).href);
    expect(await countRows()).toBe(count);
    await expect(page.getByRole("button", { pressed: true, name: new RegExp(`\\D${count}$`) })).toBeVisible();
  }
});
