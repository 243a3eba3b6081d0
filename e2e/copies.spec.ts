import { rm } from "node:fs/promises";
import { join } from "node:path";
import { environmentOf } from "../test/databases";
import { startReceiver } from "../test/receiver";
import { runStockade } from "../test/stockade";
import { createThrowawayDatabase, temporaryFolder } from "../test/throwaway-stores";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible } from "./support/seller";
import { addMember, PASSWORD, signIn, test } from "./support/team";

async function emptyStores() {
  const [databaseUrl, east, west] = await Promise.all(
    [1, 2, 3].map(() => createThrowawayDatabase(process.env.E2E_DATABASE_URL)),
  );
  return { ...environmentOf({ databaseUrl, furtherDatabases: { east, west } }), REDIS_URL: process.env.E2E_REDIS_URL };
}

test("a restored copy says that it is quiet, and its owner makes it live and takes that back", async ({
  page,
  shop,
  server,
  services,
  startServer,
  otherBrowser,
  pageProblems,
}) => {
  const [receiver, folder, stores] = await Promise.all([startReceiver(), temporaryFolder(), emptyStores()]);
  try {
    const staff = await addMember(services, shop, "Sam", "staff");
    await shop.api("/webhooks", { url: receiver.url });
    await page.goto(shop.url("/settings"));
    await expect(page.getByRole("main")).not.toContainText(/a copy|live Stockade/);
    await server.json("backup", join(folder, "backup"));
    const restore = await runStockade(stores, ["restore", join(folder, "backup")]);
    expect(restore.exitCode, `${restore.stderr}`).toBe(0);
    const copy = await startServer({ ...stores, WEBHOOK_ALLOW: "127.0.0.1" });
    const there = (path: string) => `${copy.url}/shops/${shop.id}${path}`;

    const staffPage = await otherBrowser();
    await staffPage.goto(there(""));
    await signIn(staffPage, staff.email, PASSWORD);
    await expect(staffPage.getByText("tell whoever set Stockade up")).toBeVisible();
    await expect(staffPage.getByRole("button", { name: "Make this the live one" })).toHaveCount(0);

    await page.goto(there("/connections"));
    const banner = page.getByText(/This is a copy, restored from the backup of \w+/);
    const row = page.getByRole("list", { name: "Webhooks" }).getByRole("listitem");
    await expect(banner).toBeVisible();
    await expect(row).toContainText("Held back");
    await row.getByRole("button", { name: "Send a test" }).click();
    await expect(row).toContainText("Nothing was sent");
    await expectAccessible(page);

    const dialog = page.getByRole("dialog");
    await page.getByRole("button", { name: "Make this the live one" }).click();
    await dialog.getByRole("button", { name: "Make it live" }).click();
    await expect(dialog.getByLabel("No other Stockade")).toBeFocused();
    await dialog.getByLabel("No other Stockade").check();
    await expectAccessible(page);
    expect(receiver.connections).toBe(0);
    await loseNextAnswer(page);
    await dialog.getByRole("button", { name: "Make it live" }).click();
    await dialog.getByRole("button", { name: "Try again" }).click();
    pageProblems.length = 0;
    await expect(banner).toHaveCount(0);
    await expect(row).not.toContainText("Nothing was sent");
    await row.getByRole("button", { name: "Send a test" }).click();
    await expect(page.getByText("The test was delivered.")).toBeVisible();

    // The page's own script comes only once its layout has read what the page reads too.
    const layoutHasRead = page.waitForResponse(/data\/liveness/);
    await page.route("**/_next/static/**/*.js", async (route) => {
      const response = await route.fetch();
      if ((await response.text()).includes("SettingsScreen")) await layoutHasRead.then((read) => read.finished());
      await route.fulfill({ response });
    });
    await page.goto(there("/settings"));
    await expect(page.getByText("This is the live Stockade")).toBeVisible();
    await page.getByRole("button", { name: "Mark as a copy" }).click();
    await dialog.getByRole("button", { name: "Mark as a copy" }).click();
    await expect(banner).toBeVisible();
    expect(await copy.json("live")).toMatchObject({ isLive: false });
    await page.goto("about:blank");
  } finally {
    receiver.close();
    await rm(folder, { recursive: true });
  }
});
