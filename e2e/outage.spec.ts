import { withOwnConnection } from "../lib/runtime/database";
import { createSplitDatabases, environmentOf } from "../test/databases";
import { startThrowawayMysql, startThrowawayRedis } from "../test/throwaway-stores";
import { cell, expectStores, row, save } from "./support/inventory";
import { createOwner, expect, test, testShop } from "./support/seller";

test("the dashboard names a store that is down, shows the other, and recovers by itself", async ({
  page,
  startServer,
  pageProblems,
}) => {
  const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
  const asRoot = (sql) => withOwnConnection(mysql.url, (connection) => connection.query(sql));
  // Root may write to a read-only server.
  await asRoot("CREATE USER app@localhost");
  await asRoot("GRANT ALL ON `test\\_%`.* TO app@localhost");
  const databases = Object.entries(environmentOf(await createSplitDatabases(mysql.url)));
  const asApp = Object.fromEntries(databases.map(([name, url]) => [name, url.replace("root@", "app@")]));
  const server = await startServer({ ...asApp, REDIS_URL: redis.url });
  const shop = testShop(server.url, await server.json("shop", "create", "--name", "Shop"));
  await shop.addProduct("Mug", { MUG: 40 });
  await createOwner(page, server.ownerLink);
  await page.goto(shop.url("/inventory"));
  await cell(page, "MUG").fill("41");
  const stores = row(page, "MUG").locator("[data-store]");

  await redis.kill();
  await expect(page.getByText("Redis is not answering.")).toBeVisible();
  await expect(stores).toHaveText(["–", "40 / 40"]);
  await redis.start();
  await expectStores(page, "MUG", "40 / 40");

  await mysql.kill();
  await expect(page.getByText("MySQL is not answering.")).toBeVisible();
  await expect(stores).toHaveText(["40 / 40", "–"]);
  const openedMeanwhile = await page.context().newPage();
  await openedMeanwhile.goto(shop.url("/inventory"));
  await expect(openedMeanwhile.getByText("MySQL is not answering.")).toBeVisible();
  expect(pageProblems).toEqual([]);
  const stranger = await page.context().browser().newPage();
  await stranger.goto(`${server.url}/sign-in`);
  await expect(stranger.getByRole("heading", { name: "MySQL is not answering", exact: true })).toBeVisible();
  await mysql.start();
  await expect(stranger.getByRole("heading", { name: "Sign in", exact: true })).toBeVisible();
  await stranger.close();
  await expectStores(openedMeanwhile, "MUG", "40 / 40");
  await openedMeanwhile.close();

  await asRoot("SET GLOBAL read_only = 1");
  await expect(page.getByText("MySQL is read-only.")).toContainText("If a save fails, send it again");
  await asRoot("SET GLOBAL read_only = 0");

  await page.context().setOffline(true);
  await expect(page.getByText("Offline: Stockade cannot be reached")).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
  await save(page);
  await expectStores(page, "MUG", "41 / 41");

  pageProblems.length = 0;
  await page.goto("about:blank");
  await server.stop();
  await Promise.all([mysql.close(), redis.close()]);
});
