import { CHECKOUTS } from "./support/buyer";
import { test } from "./support/fixtures";

const [ROUNDS, ORDERS_PER_ROUND] = [8, 4];

test("the time of a checkout, with the plugin and without", async ({ site }) => {
  const product = await site.addProduct(10_000);
  const times: Record<string, number[]> = {};
  // In turns, so that both meet the same load.
  for (let round = 0; round < ROUNDS; round++) {
    for (const status of ["inactive", "active"] as const) {
      await site.setPlugin(status);
      if (status === "active") await site.link();
      for (let order = 0; order < ORDERS_PER_ROUND; order++) {
        for (const checkout of CHECKOUTS) {
          const buyer = await (await site.buyer(checkout)).add(product);
          const start = performance.now();
          await buyer.buy();
          const key = `${checkout} ${status}`;
          times[key] = [...(times[key] ?? []), performance.now() - start];
        }
      }
    }
  }
  const median = (key: string) => Math.round(times[key].sort((a, b) => a - b)[times[key].length >> 1]);
  for (const checkout of CHECKOUTS) {
    const [without, withPlugin] = [median(`${checkout} inactive`), median(`${checkout} active`)];
    console.log(
      `${checkout}: ${without} ms without, ${withPlugin} ms with, ${(withPlugin / without).toFixed(2)} times`,
    );
  }
});
