import PQueue from "p-queue";
import { type Attempt, type Buyer, CHECKOUTS } from "./support/buyer";
import { expect, test } from "./support/fixtures";
import type { Product, Site } from "./support/site";

const [BUYERS, UNITS, AT_ONCE] = [100, 50, 10];

function tenAtATime<T>(tasks: (() => Promise<T>)[]): Promise<T[]> {
  return new PQueue({ concurrency: AT_ONCE }).addAll(tasks);
}

/** Half use each checkout. */
function fillCarts(site: Site, product: Product): Promise<Buyer[]> {
  return tenAtATime(
    Array.from({ length: BUYERS }, (_, index) => async () => (await site.buyer(CHECKOUTS[index % 2])).add(product)),
  );
}

async function expectSold(site: Site, product: Product, attempts: Attempt[], units: number): Promise<void> {
  expect(attempts.filter(({ orderId }) => orderId)).toHaveLength(units);
  const paid = await site.rest(`GET /wc/v3/orders?product=${product.id}&status=processing&per_page=100&_fields=id`);
  expect(paid).toHaveLength(units);
}

for (const round of [1, 2, 3, 4, 5]) {
  test(`race ${round}: 100 buyers for 50 units, and exactly 50 sell`, async ({ site, stockade, expectStock }) => {
    const [product] = await site.addLinked(UNITS);
    const attempts = await tenAtATime((await fillCarts(site, product)).map((buyer) => () => buyer.pay()));
    await expectSold(site, product, attempts, UNITS);
    for (const { refusal } of attempts) if (refusal) expect(refusal).toContain(product.name);
    await expectStock(product, UNITS, 0);
    expect(await stockade.api(`/skus/${product.sku}`)).toMatchObject({ held: 0, committed: UNITS });
  });
}

test("with API orders in the race, 50 sell between them", async ({ site, stockade, expectStock }) => {
  const [product] = await site.addLinked(UNITS);
  const lines = [{ sku: product.sku, quantity: 1 }];
  let byApi = 0;
  const attempts = await tenAtATime(
    (await fillCarts(site, product)).map((buyer, index) => async () => {
      const attempt = await buyer.pay();
      const order = { id: `${product.sku}-${index}`, lines, paid: true };
      await stockade.api("/orders", order).then(
        () => byApi++,
        (error) => expect(error.message).toContain("insufficient_stock"),
      );
      return attempt;
    }),
  );
  expect(byApi).toBeGreaterThan(0);
  await expectSold(site, product, attempts, UNITS - byApi);
  await expectStock(product, UNITS, 0);
});

test("Stockade is killed in mid-race, and nothing is oversold or stuck", async ({ site, stockade, expectStock }) => {
  const [product] = await site.addLinked(UNITS);
  const buyers = await fillCarts(site, product);
  const turnedAway: Buyer[] = [];
  let [answered, restart] = [0, Promise.resolve()];
  const attempts = await tenAtATime(
    buyers.slice(0, 45).map((buyer) => async () => {
      const attempt = await buyer.pay();
      if (attempt.refusal?.includes("try again")) turnedAway.push(buyer);
      if (++answered === 15) restart = stockade.kill().then(stockade.start);
      return attempt;
    }),
  );
  await restart;
  expect(turnedAway.length).toBeGreaterThan(0);
  const sold = attempts.filter(({ orderId }) => orderId).length;
  await expectStock(product, UNITS, UNITS - sold);

  attempts.push(...(await tenAtATime([...turnedAway, ...buyers.slice(45)].map((buyer) => () => buyer.pay()))));
  await expectSold(site, product, attempts, UNITS);
  await expectStock(product, UNITS, 0);
  expect(await stockade.api(`/skus/${product.sku}`)).toMatchObject({ held: 0, committed: UNITS });
  await site.openSettings();
  await expect(site.page.getByText("Changes waiting to be sent: 0.")).toBeVisible();
  expect((await stockade.api("/audit")).ok).toBe(true);
});
