import { CHECKOUTS } from "./support/buyer";
import { test as base, expect } from "./support/fixtures";
import type { Product } from "./support/site";

interface GiftBox {
  /** Of two beans and a mug, so the parts make 4. */
  box: Product;
  /** There are 9. */
  bean: Product;
  /** There are 5. */
  mug: Product;
  /** Waits for the actual and available units of each part, and for the boxes that those make. */
  expectParts(beans: [number, number], mugs: [number, number]): Promise<void>;
}

const line = ({ sku }: Product, quantity: number, more = {}) => ({ sku, quantity, ...more });
const linesByCode = ({ lines }) => Object.fromEntries(lines.map((each) => [each.sku, each]));

const test = base.extend<{ gift: GiftBox }>({
  async gift({ site, stockade, expectStock }, use) {
    const [box, bean, mug] = await site.addLinked(0, 9, 5);
    await stockade.patch(`/skus/${box.sku}`, { parts: [line(bean, 2), line(mug, 1)] });
    async function expectParts(beans: [number, number], mugs: [number, number]) {
      const boxes = Math.min(Math.floor(beans[1] / 2), mugs[1]);
      await expectStock(bean, ...beans);
      await expectStock(mug, ...mugs);
      await expectStock(box, boxes, boxes);
    }
    await expectParts([9, 9], [5, 5]);
    await use({ box, bean, mug, expectParts });
  },
});

test("linking a bundle sends no count, and its open order takes the parts", async ({ site, stockade, expectStock }) => {
  const [box, differing] = [await site.addProduct(20), await site.addProduct(7)];
  const part = `${box.sku}-PART`;
  await stockade.addProduct("Gift", { [box.sku]: 0, [part]: 9, [differing.sku]: 9 });
  await stockade.patch(`/skus/${box.sku}`, { parts: [{ sku: part, quantity: 2 }] });
  await site.addOrder("processing", [box, 1]);

  await site.openSettings();
  const preview = site.page.locator("#stockade-bundles");
  await expect(preview).toContainText("Matched to a bundle");
  await expect(preview.getByRole("cell")).toHaveText([box.name, box.sku, "20", "4"]);
  await site.page.getByLabel("Use WooCommerce’s").check();
  await site.confirm();
  await expectStock(differing, 7, 7);
  await expectStock(box, 3, 3);
  expect(await stockade.api(`/skus/${part}`)).toMatchObject({ actual: 9, available: 7 });
  await expect(site.page.locator(".stockade-notice").getByText(box.sku)).toHaveCount(0);
});

test("a bundle's stock follows its parts, and takes no edit", async ({ site, stockade, expectStock, gift }) => {
  const { box, bean, mug, expectParts } = gift;
  await (await (await site.buyer("block")).add(mug, 2)).buy();
  await expectParts([9, 9], [5, 3]);
  await stockade.api("/orders", { id: bean.sku, paid: true, lines: [line(bean, 4)] });
  await expectParts([9, 5], [5, 3]);
  await stockade.api("/stock-changes", { id: bean.sku, changes: [{ sku: bean.sku, actual: 5, expectedActual: 9 }] });
  await expectParts([5, 1], [5, 3]);
  expect((await site.rest(`GET /wc/v3/products/${box.id}`)).stock_status).toBe("outofstock");

  await stockade.patch(`/skus/${box.sku}`, { parts: [line(mug, 1)] });
  await expectStock(box, 3, 3);
  await site.bulkEditStock(box, "Increase existing stock by:", 2);
  await expectStock(box, 3, 3);
  await site.openSettings();
  await expect(site.page.getByText(`The stock of ${box.sku} was not changed by +2`)).toContainText("is a bundle");
  await stockade.patch(`/skus/${box.sku}`, { parts: null });
  await expectStock(box, 0, 0);
});

for (const checkout of CHECKOUTS) {
  test(`${checkout}: a bundle's parts are held, shipped and refunded`, async ({ site, stockade, gift }) => {
    const { box, mug, expectParts } = gift;
    const buyer = await (await site.buyer(checkout)).add(box, 4);
    await buyer.buy("later");
    await expectParts([9, 1], [5, 1]);
    const id = await (await buyer.add(mug)).buy();
    await expectParts([9, 1], [5, 0]);

    await site.refund(id, 1, true);
    await expectParts([9, 3], [5, 1]);
    await site.refund(id, 1, false);
    await expectParts([7, 3], [4, 1]);
    await site.editOrder(id, { status: "completed" });
    await expectParts([3, 3], [1, 1]);
    await site.refund(id, 1, true);
    await expectParts([5, 5], [2, 2]);
    await site.editOrder(id, { status: "cancelled" });
    await expectParts([7, 7], [4, 4]);
    expect((await stockade.ordersOf(mug)).map(linesByCode)).toMatchObject([
      { [box.sku]: { quantity: 4, cancelled: 1, shipped: 3, returned: 3 }, [mug.sku]: { shipped: 1, returned: 1 } },
    ]);
    expect(await site.notes(id)).not.toContain("Stockade");
  });

  test(`${checkout}: a buyer is told why a bundle cannot be had`, async ({ site, stockade, gift }) => {
    const { box, mug, expectParts } = gift;
    const buyer = await (await (await site.buyer(checkout)).add(box, 3)).add(mug, 3);
    expect((await buyer.pay()).refusal).toContain(`“${box.name}” and “${mug.name}” share stock`);
    await stockade.startDrop(mug);
    expect((await (await (await site.buyer(checkout)).add(box)).pay()).refusal).toContain(
      `“${box.name}” cannot be ordered while one of its items is in a sale.`,
    );
    await expectParts([9, 9], [5, 5]);
  });
}

test("a short part is told in bundles, with those that the order holds", async ({ site, stockade, gift }) => {
  const { box, bean, mug, expectParts } = gift;
  const buyer = await site.buyer("classic");
  expect(await buyer.payForOrder(await site.addOrder("pending", [box, 6]))).toContain(`${box.name}” has only 4 left`);
  const { id, line_items } = await site.addOrder("pending", [box, 2]);
  await expectParts([9, 5], [5, 3]);
  const grown = await site.editOrder(id, { line_items: [{ id: line_items[0].id, quantity: 5 }] });
  expect(await buyer.payForOrder(grown)).toContain(`${box.name}” has only 4 left`);

  await stockade.api("/orders", { id: bean.sku, paid: true, lines: [line(mug, 3)] });
  const page = await buyer.payForOrder(await site.addOrder("pending", [box, 1], [mug, 1]));
  for (const { name } of [box, mug]) expect(page).toContain(`${name}” is sold out`);
});

test("a bundle paid outside the checkout waits on hold for its part's drop", async ({ site, stockade, gift }) => {
  await stockade.startDrop(gift.mug);
  const { id } = await site.addOrder("processing", [gift.box, 1]);
  await expect.poll(async () => (await site.order(id)).status).toBe("on-hold");
  expect(await site.notes(id)).toContain("Set the status again once the sale has ended");
  await gift.expectParts([9, 9], [5, 5]);
});

test("a refund returns the parts that left, each to its location and once", async ({ site, stockade, gift }) => {
  const { box, bean, mug, expectParts } = gift;
  await stockade.api("/locations", { id: "west", name: "West" });
  await stockade.api("/moves", { id: mug.sku, from: "main", to: "west", lines: [line(mug, 5)] });
  const { id } = await site.addOrder("completed", [box, 3]);
  await expectParts([3, 3], [2, 2]);
  const [order] = await stockade.ordersOf(mug);
  const broken = { id: "broken", lines: [line(mug, 1, { bundle: box.sku })], restock: false };
  await stockade.api(`/orders/${order.id}/returns`, broken);
  await stockade.patch(`/skus/${box.sku}`, { parts: [line(bean, 1)] });
  for (const { sku } of [box, mug]) await stockade.patch(`/skus/${sku}`, { code: `${sku}-NEW` });

  const levels = async ({ sku }: Product) => {
    const { levels } = await stockade.api(`/skus/${sku}`);
    return Object.fromEntries(levels.filter(({ units }) => units).map(({ location, units }) => [location, units]));
  };
  const both = () => Promise.all([bean, mug].map(levels));
  await site.refund(id, 1, true);
  await expect.poll(both).toEqual([{ main: 5 }, { west: 2 }]);
  await site.refund(id, 2, true);
  await expect.poll(both).toEqual([{ main: 9 }, { west: 4 }]);
  await expect.poll(() => site.stock(box)).toBe(9);
  expect(await site.notes(id)).not.toContain("Stockade");
});

test("a refund from before a product became a bundle restocks the rest", async ({ site, stockade, expectStock }) => {
  const [box, mug] = await site.addLinked(2, 5);
  const { id } = await site.addOrder("completed", [box, 2], [mug, 1]);
  await expectStock(box, 0, 0);
  await stockade.patch(`/skus/${box.sku}`, { parts: [line(mug, 1)], code: `${box.sku}-NEW` });

  await site.refund(id, 1, true);
  await expect.poll(() => site.notes(id)).toContain(`${box.sku} has become a bundle`);
  expect((await site.order(id)).status).toBe("completed");
  await expectStock(mug, 4, 4);
  await site.editOrder(id, { status: "cancelled" });
  await expectStock(mug, 5, 5);
  expect((await stockade.ordersOf(mug)).map(linesByCode)).toMatchObject([
    { [`${box.sku}-NEW`]: { returned: 2 }, [mug.sku]: { returned: 1 } },
  ]);
  expect(await site.notes(id)).not.toContain("could not update");
});
