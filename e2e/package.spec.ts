import { existsSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { PLUGIN_FOLDER, PLUGIN_PATH, zipFolder } from "../lib/runtime/plugin-zip";
import { startStockade } from "../test/stockade";
import { temporaryFolder } from "../test/throwaway-stores";
import { waitOnEachLoad } from "./support/page-load";
import { createOwner, testShop } from "./support/seller";

async function filesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder, { recursive: true })).sort();
  return Promise.all(names.map(async (name) => `${name} ${(await stat(join(folder, name))).mtimeMs}`));
}

test("the tarball, installed elsewhere, runs the whole product and writes nothing into itself", async ({ page }) => {
  test.slow();
  waitOnEachLoad(page);
  const project = await temporaryFolder();
  const buildId = await readFile(join(PACKAGE_ROOT, ".next/BUILD_ID"), "utf8");
  // Packing drops these links to external packages, and every page that needs one would fail.
  expect(existsSync(join(PACKAGE_ROOT, ".next/node_modules"))).toBe(false);
  const { stdout } = await execa({ cwd: PACKAGE_ROOT })`npm pack --json --pack-destination ${project}`;
  await writeFile(join(project, "package.json"), "{}");
  await execa({ cwd: project })`npm install --prefer-offline --no-audit --no-fund ./${JSON.parse(stdout)[0].filename}`;
  const installed = join(project, "node_modules/stockade");
  expect(await readFile(join(installed, ".next/BUILD_ID"), "utf8")).toBe(buildId);
  const filesBefore = await filesIn(installed);

  const bin = join(project, "node_modules/.bin/stockade");
  const server = await startStockade({ STOCKADE_DATA_DIR: join(project, "data") }, [], bin);
  try {
    const problems: string[] = [];
    page.on("response", (response) => response.status() >= 400 && problems.push(response.url()));
    page.on("pageerror", (error) => problems.push(error.message));
    const shop = testShop(server.url, await server.json("shop", "create", "--name", "Packed"));
    await shop.addProduct("Mug", { MUG: 5 });
    expect(await shop.api("/orders", { id: "1", lines: [{ sku: "MUG", quantity: 2 }] })).toMatchObject({
      status: "held",
    });

    await createOwner(page, server.ownerLink as string);
    const links = page.getByRole("navigation").getByRole("link");
    await expect(links.first()).toBeVisible();
    for (const address of await links.evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).href))) {
      await page.goto(address);
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    }
    expect(problems).toEqual([]);
    const plugin = await fetch(server.url + PLUGIN_PATH);
    expect((await plugin.arrayBuffer()).byteLength).toBe((await zipFolder(PLUGIN_FOLDER)).length);
    await server.stop();
    expect(await filesIn(installed)).toEqual(filesBefore);
  } finally {
    await server.stop();
    await rm(project, { recursive: true });
  }
});
