import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { createSplitDatabases } from "../../../test/databases";
import { startThrowawayMysql } from "../../../test/throwaway-stores";
import { codeOf, times, traderFor } from "../../../test/trader";
import { importChunks } from "../../db/schema/imports";
import { webhooks } from "../../db/schema/webhooks";
import { withOwnConnection } from "../../runtime/database";
import { insertUser } from "../auth/users";
import { listDeliveries } from "../deliveries/read-deliveries";
import { importFile } from "../imports/import-file";
import { readLiveStock } from "../inventory/read-inventory";
import { readValuation } from "../value/read-valuation";
import { createWebhook } from "../webhooks/create-webhook";
import { deleteEmptyShop } from "./delete-shop";
import { createOwnShop, findSeller, listMemberShops } from "./membership";
import { openShop } from "./open-shop";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const newUser = (email: string) => insertUser(context.home, { name: "Ann", email, password: "a long test password" });

async function tablesWithRowsOf(shop): Promise<string[]> {
  const names = [];
  for (const db of [context.home, context.placement.siteOf(shop.shard).db]) {
    const [tables] = await db.execute(
      "SELECT table_name AS name FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'shop_id'",
    );
    const selects = tables.map(({ name }) => `SELECT '${name}' AS name FROM ${name} WHERE shop_id = ${shop.id}`);
    const [found] = await db.execute(selects.join(" UNION "));
    names.push(...found.map(({ name }) => name));
  }
  return names;
}

it("gives a person one shop of a name, however many tries race", async () => {
  const [ann, bo] = [await newUser("ann@example.com"), await newUser("bo@example.com")];
  const tries = await times(4, () => createOwnShop(context, ann, "Tea", "real"));
  expect(tries.filter(({ existed }) => !existed)).toHaveLength(1);
  expect(await listMemberShops(context, ann)).toHaveLength(1);
  expect((await createOwnShop(context, bo, "Tea", "real")).existed).toBe(false);
});

it("deletes a shop only while it has no history", async () => {
  const user = await newUser("cy@example.com");
  const [empty, archived, cancelled] = await times(3, (index) => createOwnShop(context, user, `Shop ${index}`, "real"));
  await traderFor(context, archived).create({ MUG: 0 });
  await context.engine.archiveSkus(archived, ["MUG"]);
  await traderFor(context, cancelled).cancel("never came");

  for (const kept of [archived, cancelled]) expect(codeOf(await deleteEmptyShop(context, kept))).toBe("shop_not_empty");
  for (const shop of [empty, archived]) await createWebhook(context, shop, { url: "http://localhost" });
  await importFile(context, empty, { bytes: Buffer.from("sku,qty\nMUG,1"), name: "count.csv", apply: false });
  await context.engine.createLocation(empty, { id: "van", name: "Van", sells: true });
  expect(await tablesWithRowsOf(empty.shop)).toEqual(expect.arrayContaining(["import_chunks", "shop_locations"]));
  expect(codeOf(await deleteEmptyShop(context, empty))).toBe("ok");
  expect(await tablesWithRowsOf(empty.shop)).toEqual([]);
  expect(await context.home.select({ id: webhooks.shopId }).from(webhooks)).toEqual([{ id: archived.shop.id }]);
  expect((await listMemberShops(context, user)).map(({ name }) => name).sort()).toEqual(["Shop 1", "Shop 2"]);
});

it("deletes a shop whose previews are more than MySQL takes in one transaction", async () => {
  const mysql = await startThrowawayMysql();
  onTestFinished(mysql.close);
  const limits = "SET GLOBAL max_binlog_cache_size = 1024 * 1024, GLOBAL binlog_row_image = 'FULL'";
  await withOwnConnection(mysql.url, (connection) => connection.query(limits));
  const own = await openTestContext(await createSplitDatabases(mysql.url));
  onTestFinished(own.close);
  const user = await insertUser(own.home, { name: "Di", email: "di@example.com", password: "a long test password" });
  const seller = await createOwnShop(own, user, "Tea", "real");
  const chunk = { shopId: seller.shop.id, previewId: "large", applied: false, tally: {}, rows: ["x".repeat(100_000)] };
  await times(21, (position) =>
    own
      .dbOf(seller.shop)
      .insert(importChunks)
      .values({ ...chunk, position }),
  );
  expect(codeOf(await deleteEmptyShop(own, seller))).toBe("ok");
  expect(await own.dbOf(seller.shop).$count(importChunks)).toBe(0);
});

it("gives the demo shop costs, a second location, open deliveries, a bundle and pre-orders", async () => {
  const user = await newUser("demo@example.com");
  await createOwnShop(context, user, "Tea", "real");
  const seller = await findSeller(context, user, (await openShop(context, user, { name: "Demo", demo: true })).shopId);
  expect(await readValuation(context, seller, {})).toMatchObject({ skusWithoutCost: 0, locations: { length: 2 } });
  expect((await listDeliveries(context, seller, { status: "open", limit: 9 })).items).toHaveLength(2);
  const { stored } = await readLiveStock(context, seller, { codes: ["GIFT-BOX", "MUG-MOSS"] });
  expect(stored.skus).toMatchObject([{ bundle: { available: 51 } }, { mysql: { waiting: 5 } }]);
  expect(await context.engine.audit(seller.shop)).toMatchObject({ problems: [] });
});
