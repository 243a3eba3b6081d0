import { shardKeys } from "../lib/engine/protocol/keys";
import { editInMysql, editInRedis } from "../test/hand-edits";
import { shopOf } from "../test/shops";
import { test as base, expect, expectAccessible, OWNER } from "./support/seller";

const test = base.extend({
  // Takes the worker's lease, or its round every five minutes could mend the edits before the page does.
  idleWorker: [
    async ({ services: { redis, engine }, shop }, use) => {
      const lease = `${engine.keyPrefixOf(shop)}worker`;
      await redis.set(lease, "test");
      await use(undefined);
      await redis.del(lease);
    },
    { auto: true },
  ],
});

test("numbers edited by hand in each store are found, shown and repaired", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { "MUG-BLUE": 40, "MUG-RED": 10 });
  await page.goto(shop.url("/sync"));
  const agreed = page.getByText("Redis and MySQL agree on 2 SKUs");
  await expect(agreed).toBeVisible();
  await expect(page.getByRole("definition").filter({ hasText: "Healthy" })).toHaveCount(2);
  await expect(page.getByRole("cell", { name: "Healthy" })).toHaveCount(3);

  const stored = await shopOf(services, shop.id);
  await editInRedis(services, stored, "MUG-BLUE", { available: 33 });
  await editInMysql(services, stored, "MUG-RED", { actual: 15, available: 15 });
  await page.getByRole("button", { name: "Audit again" }).click();
  const redisProblem = "MUG-BLUE Redis has 33 available of 40, but MySQL has 40 of 40.";
  await expect(page.getByText(redisProblem)).toBeVisible();
  await expect(
    page.getByText("MUG-RED MySQL has 15 available of 15, but its history adds up to 10 of 10."),
  ).toBeVisible();
  await expect(page.getByRole("table", { name: "What Repair will write" }).getByRole("row")).toHaveText([
    /After Repair/,
    "SKU MUG-BLUERedisavailable3340",
    "SKU MUG-REDMySQLactual1510",
    "SKU MUG-REDMySQLavailable1510",
  ]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Repair" }).click();
  await expect(agreed).toBeVisible();
  const table = (name) => page.getByRole("table", { name });
  await expect(table("Repairs")).toContainText(redisProblem);
  await expect(table("Repairs")).toContainText(OWNER.name);
  await expect(table("Changed outside Stockade")).toContainText(/MUG-RED.*MySQL 15\/15, ledger 10\/10/);
  await expect(table("Rebuilds")).toContainText("Someone asked for a repair");
  expect(await shop.api("/skus/MUG-BLUE")).toMatchObject({ available: 40 });
  expect(await shop.api("/skus/MUG-RED")).toMatchObject({ actual: 10, available: 10 });
});

test("an audit's result goes once someone else has repaired what it found", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  const stored = await shopOf(services, shop.id);
  await editInMysql(services, stored, "MUG", { actual: 45, available: 45 });
  await page.goto(shop.url("/sync"));
  await expect(page.getByText(/^Found \d problems?/)).toBeVisible();
  await services.engine.repair({ shop: stored, actor: "cli" });
  await expect(page.getByText("Redis and MySQL agree on 1 SKU")).toBeVisible();
});

test("a SKU's page names the store that was edited, and a restart is not called a loss", async ({
  page,
  shop,
  services,
}) => {
  await shop.addProduct("Mug", { MUG: 40 });
  const stored = await shopOf(services, shop.id);
  await editInMysql(services, stored, "MUG", { actual: 45, available: 45 });
  await page.goto(shop.url("/sku?code=MUG"));
  const told = page.getByText("which ends at 40 available of 40");
  await expect(told).toHaveText(/^MySQL's numbers are not those of this SKU's history/);

  // All that a restart of Redis does.
  await services.redis.del(shardKeys(services.engine.keyPrefixOf(stored), stored.shard));
  await page.goto(shop.url("/sync"));
  await expect(page.getByRole("table", { name: "Rebuilds" })).toContainText("as it does after a restart");
});
