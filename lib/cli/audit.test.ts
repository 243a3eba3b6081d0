import { afterAll, expect, it } from "vitest";
import { openTestContext } from "../../test/context";
import { environmentOf } from "../../test/databases";
import { editInMysql, editInRedis } from "../../test/hand-edits";
import { runStockade } from "../../test/stockade";
import { insertShop } from "../db/queries/shops";
import { createProduct } from "../services/catalogue/create-product";
import { readAudit } from "../services/sync/read-audit";
import { readSync } from "../services/sync/read-sync";

const context = await openTestContext();
afterAll(() => context.close());
const audit = (...args) =>
  runStockade({ ...environmentOf(context.databases), REDIS_URL: context.redisUrl }, ["audit", ...args]);

async function shopWithMugs() {
  const caller = { shop: await insertShop(context, "Shop", "real"), actor: "key:test" };
  await createProduct(context, caller, { name: "Mug", skus: [{ code: "MUG", actual: 40 }] });
  const lines = [{ sku: "MUG", quantity: 4 }];
  await context.engine.placeOrder(caller, { id: "open", lines, holdSeconds: 900, paid: false });
  return caller;
}

it("finds a hand edit in each store, repairs both, and keeps each shop's record to itself", async () => {
  const [inRedis, inMysql, sound] = [await shopWithMugs(), await shopWithMugs(), await shopWithMugs()];
  await editInRedis(context, inRedis.shop, "MUG", { available: 7 });
  await editInMysql(context, inMysql.shop, "MUG", { available: 40 });

  const found = await audit("--json");
  const { ok, problems } = JSON.parse(found.stdout);
  expect([found.exitCode, ok]).toEqual([1, false]);
  expect(problems.map(({ shopId, kind }) => `${shopId} ${kind}`)).toEqual([
    `${inRedis.shop.id} stores_differ`,
    ...["ledger_differs", "orders_differ", "stores_differ"].map((kind) => `${inMysql.shop.id} ${kind}`),
  ]);
  expect(await readAudit(context, sound)).toMatchObject({ skusChecked: 1, problems: [] });

  const repaired = await audit("--repair");
  expect(repaired.exitCode).toBe(0);
  expect(repaired.stdout).toContain("MUG: Redis has 7 available of 40, but MySQL has 36 of 40.");
  expect(repaired.stdout).toContain("MUG: MySQL has 0 pending shipment, but open orders add up to 4.");
  expect(repaired.stdout).toContain("Redis and MySQL agree on 3 SKUs");

  const history = async (caller) => (await readSync(context, caller)).history;
  expect(await history(inRedis)).toMatchObject({ repairs: [{ actor: "cli", problemCount: 1 }], reconciliations: [] });
  expect((await history(inMysql)).reconciliations).toMatchObject([{ sku: "MUG", available: 36, actor: "cli" }]);
  expect(await history(sound)).toMatchObject({ repairs: [], reconciliations: [], rebuilds: [{ cause: "first_load" }] });
});

it("refuses a shop that does not exist", async () => {
  expect(await audit("--shop", "999")).toMatchObject({
    exitCode: 1,
    stdout: "",
    stderr: expect.stringContaining("999"),
  });
});
