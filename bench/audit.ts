// npx tsx bench/audit.ts: audits a shop of 100,000 SKUs and 20,000 open orders, on throwaway stores.
import { insertShop } from "../lib/db/queries/shops";
import type { Caller } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { MAX_LINES } from "../lib/stock/limits";
import { newProductId } from "../lib/util/ids";
import { editInRedis } from "../test/hand-edits";
import { install, must, withRig } from "./orders/rig";

const SKUS = 100_000;
const OPEN_ORDERS = 20_000;
const ROUNDS = 3;

const codeOf = (index: number): string => `SKU-${index}`;

async function seed({ engine }: Context, caller: Caller): Promise<void> {
  const from = (first: number): number[] => Array.from({ length: MAX_LINES }, (_, index) => first + index);
  for (let first = 0; first < SKUS; first += MAX_LINES) {
    const product = { name: "", actual: 100, productId: newProductId(), productName: "Benchmark" };
    must(await engine.createSkus(caller, { skus: from(first).map((index) => ({ ...product, code: codeOf(index) })) }));
  }
  for (let first = 0; first < OPEN_ORDERS; first += MAX_LINES) {
    const orders = from(first).map(async (index) => {
      const lines = [{ sku: codeOf((index * SKUS) / OPEN_ORDERS), quantity: 1 }];
      must(await engine.placeOrder(caller, { id: `${index}`, lines, holdSeconds: 900, paid: false }));
    });
    await Promise.all(orders);
  }
}

await withRig({ seconds: 0, rounds: ROUNDS }, async (rig) => {
  const context = await install(rig);
  const caller: Caller = { shop: await insertShop(context, "Benchmark", "real"), actor: "cli" };
  await seed(context, caller);
  await editInRedis(context, caller.shop, codeOf(SKUS - 1), { available: 1 });

  for (let round = 0; round < rig.rounds; round += 1) {
    const startedMs = performance.now();
    const { skusChecked, problems } = must(await context.engine.audit(caller.shop));
    const seconds = (performance.now() - startedMs) / 1000;
    if (problems.length !== 1) throw new Error(`One problem was planted, and ${problems.length} were found.`);
    console.log(`${skusChecked} SKUs in ${seconds.toFixed(2)} s`);
  }
});
