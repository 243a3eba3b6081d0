import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, traderFor } from "../../../test/trader";
import { prepareShop } from "../../db/queries/shops";
import { insertUser } from "../auth/users";
import { createKey } from "../keys/create-key";
import { deleteEmptyShop, finishCutShort } from "./delete-shop";
import { findShops } from "./find-shops";
import { createOwnShop, listMemberShops } from "./membership";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const newUser = (email: string) => insertUser(context.home, { name: "Ann", email, password: "a long test password" });
const atHome = async (sql: string) => (await context.home.execute(sql))[0];
const finishLater = () => atHome("UPDATE shop_directory SET state_at_ms = 0").then(() => finishCutShort(context));

async function tracesOf(shop) {
  const [own] = await context.dbOf(shop).execute(`SELECT 1 FROM shops WHERE id = ${shop.id}`);
  const [listed] = await atHome(`SELECT state FROM shop_directory WHERE id = ${shop.id}`);
  return [listed?.state, own.length];
}

/** Deleting fails once it has come to this table. */
async function cutDeletion(seller, db, table: string) {
  await db.execute(`CREATE TRIGGER cut BEFORE DELETE ON ${table} FOR EACH ROW SIGNAL SQLSTATE '45000'`);
  await expect(deleteEmptyShop(context, seller)).rejects.toThrow();
  await db.execute("DROP TRIGGER cut");
}

it("shows nobody a shop that was never opened, and deletes it once its maker must have died", async () => {
  const shop = await prepareShop(context.placement, "Half", "real");
  await finishCutShort(context);
  expect((await findShops(context, [`${shop.id}`])).shops.size).toBe(0);
  expect(await tracesOf(shop)).toEqual(["opening", 1]);
  await finishLater();
  expect(await tracesOf(shop)).toEqual([undefined, 0]);
});

it("finishes a deletion that got only as far as the shop's own database", async () => {
  const user = await newUser("ann@example.com");
  const seller = await createOwnShop(context, user, "Tea", "real");
  await createKey(context, seller, { name: "Till", access: "write" });
  await cutDeletion(seller, context.home, "members");
  expect(await tracesOf(seller.shop)).toEqual(["closing", 0]);
  expect(await listMemberShops(context, user)).toEqual([]);
  await finishLater();
  expect([await tracesOf(seller.shop), await listMemberShops(context, user)]).toEqual([[undefined, 0], []]);
  expect(await atHome("SELECT id FROM api_keys WHERE revoked_at_ms IS NULL")).toEqual([]);
});

it("keeps a shop that has come into use since its deletion was cut short", async () => {
  const seller = await createOwnShop(context, await newUser("bo@example.com"), "Tea", "real");
  await cutDeletion(seller, context.placement.siteOf(seller.shop.shard).db, "shops");
  expect(codeOf(await traderFor(context, seller).create({ MUG: 1 }))).toBe("ok");
  await finishLater();
  expect(await tracesOf(seller.shop)).toEqual(["open", 1]);
});
