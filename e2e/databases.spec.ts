import { createSplitDatabases, environmentOf } from "../test/databases";
import { startThrowawayMysql } from "../test/throwaway-stores";
import { cell, expectStores, save } from "./support/inventory";
import { createOwner, expect, expectAccessible, test, testShop } from "./support/seller";

test("a seller sees where the shop is, works on while another database is away, and through a move", async ({
  page,
  startServer,
  pageProblems,
}) => {
  const second = await startThrowawayMysql();
  const server = await startServer(
    environmentOf(await createSplitDatabases(process.env.E2E_DATABASE_URL as string, second.url)),
  );
  const open = async (name) => testShop(server.url, await server.json("shop", "create", "--name", name));
  const [mugs, teas] = [await open("Mugs"), await open("Teas")];
  await mugs.addProduct("Mug", { MUG: 40 });
  await createOwner(page, server.ownerLink);
  const sync = await page.context().newPage();
  await sync.goto(mugs.url("/sync"));
  const rows = sync.getByRole("table", { name: "Databases" }).getByRole("row");
  await expect(sync.getByText("This shop is in shard 0, in the database east.")).toBeVisible();
  await expectAccessible(sync);

  await second.kill();
  await expect(rows.filter({ hasText: "west" })).toContainText("No answer");
  await page.goto(teas.url("/inventory"));
  await expect(page.getByText("MySQL is not answering.")).toBeVisible();
  await page.goto(mugs.url("/inventory"));
  await cell(page, "MUG").fill("41");
  await save(page);
  await expectStores(page, "MUG", "41 / 41");
  await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
  await second.start();
  await expect(rows.filter({ hasText: "west" })).toContainText("Healthy");

  await cell(page, "MUG").fill("42");
  await server.json("shard", "move", "--shop", `${mugs.id}`, "--to", "west");
  await expect(sync.getByText("This shop is in shard 0, in the database west.")).toBeVisible();
  await expect(sync.getByText("The shop was moved to another database")).toBeVisible();
  await save(page);
  await expectStores(page, "MUG", "42 / 42");

  expect(pageProblems).toEqual([]);
  await Promise.all([page.goto("about:blank"), sync.close()]);
  await server.stop();
  await second.close();
});
