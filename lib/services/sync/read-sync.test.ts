import { afterAll, expect, it } from "vitest";
import { openTestContext } from "../../../test/context";
import { insertShop } from "../../db/queries/shops";
import { createProduct } from "../catalogue/create-product";
import { readSync } from "./read-sync";

const context = await openTestContext();
afterAll(() => context.close());

it("shows an order that waits for MySQL, then its flush, and still answers without Redis", async () => {
  const caller = { shop: await insertShop(context, "Shop", "real"), actor: "key:test" };
  await createProduct(context, caller, { name: "Mug", skus: [{ code: "MUG", actual: 40 }] });
  const order = { id: "slow", lines: [{ sku: "MUG", quantity: 1 }], holdSeconds: 900, paid: false };

  const blocker = await context.placement.siteOf(caller.shop.shard).db.$client.getConnection();
  await blocker.query("START TRANSACTION");
  await blocker.query("SELECT 1 FROM checkpoints FOR UPDATE");
  const placing = context.engine.placeOrder(caller, order);
  const backlog = async () => (await readSync(context, caller)).backlog;
  await expect.poll(backlog).toMatchObject({ waiting: 1, oldestAgeMs: expect.any(Number) });
  await blocker.query("COMMIT");
  blocker.release();
  await placing;
  await expect.poll(() => context.engine.placeOrder(caller, order)).toMatchObject({ ok: true });
  expect(await backlog()).toMatchObject({ waiting: 0, oldestAgeMs: null });

  context.redis.disconnect();
  expect(await readSync(context, caller)).toMatchObject({
    redisMs: null,
    mysqlMs: expect.any(Number),
    backlog: null,
    history: { flush: { operations: 1 } },
  });
});
