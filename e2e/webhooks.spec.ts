import { Webhook } from "standardwebhooks";
import { findSeller } from "../lib/services/shops/membership";
import { createWebhook } from "../lib/services/webhooks/create-webhook";
import { startReceiver } from "../test/receiver";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible } from "./support/seller";
import { addMember, test } from "./support/team";

test("an owner adds a webhook, tests, resumes and rotates it, and deletes it", async ({ page, shop, pageProblems }) => {
  const receiver = await startReceiver();
  try {
    await shop.addProduct("Mug", { MUG: 40 });
    await page.goto(shop.url("/connections"));
    const dialog = page.getByRole("dialog");
    const press = (name: string) => dialog.getByRole("button", { name }).click();
    async function takeSecret() {
      const secret = await dialog.locator("code").innerText();
      await press("Done");
      return new Webhook(secret);
    }
    await page.getByRole("button", { name: "Add webhook" }).click();
    await dialog.getByLabel("Address").fill(receiver.url.replace("127.0.0.1", "127.0.0.2"));
    await press("Add webhook");
    await expect(dialog).toContainText("WEBHOOK_ALLOW");
    await dialog.getByLabel("Address").fill(receiver.url);
    await dialog.getByLabel("Events").selectOption("some");
    await press("Add webhook");
    await expect(dialog).toContainText("Choose at least one");
    await dialog.getByLabel("order.held").check();
    await expectAccessible(page);
    await loseNextAnswer(page);
    await press("Add webhook");
    await press("Try again");
    pageProblems.length = 0;
    const first = await takeSecret();

    const row = page.getByRole("list", { name: "Webhooks" }).getByRole("listitem");
    await expect(row).toHaveCount(1);
    await row.getByRole("button", { name: "Send a test" }).click();
    await expect(page.getByText("The test was delivered.")).toBeVisible();
    expect(first.verify(receiver.messages[0].body, receiver.messages[0].headers)).toEqual({ items: [] });

    receiver.answer = 410;
    await shop.api("/orders", { id: "a", lines: [{ sku: "MUG", quantity: 1 }] });
    await expect(row).toContainText(/Paused\d+ seconds? behind/);
    await row.getByText("Last attempts").click();
    await expect(row.getByRole("row")).toContainText([/When/, /answered 410/, /Delivered.*Test/]);
    await expectAccessible(page);

    await row.getByRole("button", { name: "Actions" }).click();
    await page.getByRole("menuitem", { name: "Rotate secret" }).click();
    await press("Rotate secret");
    const second = await takeSecret();
    receiver.answer = 204;
    await row.getByRole("button", { name: "Resume" }).click();
    await expect(row).toContainText("ActiveUp to date");
    const { body, headers } = receiver.messages.at(-1);
    expect(second.verify(body, headers)).toMatchObject({ items: [{ orderId: "a" }] });

    await row.getByRole("button", { name: "Actions" }).click();
    await page.getByRole("menuitem", { name: "Delete webhook" }).click();
    await press("Delete webhook");
    await expect(page.getByText("No webhooks yet")).toBeVisible();
  } finally {
    receiver.close();
  }
});

test("revoking a key and removing an owner say which webhooks they pause", async ({ page, shop, server, services }) => {
  // The shop has no events, so neither is ever called.
  const [ofKey, ofOwner] = ["of-key", "of-owner"].map((path) => `http://localhost:${new URL(server.url).port}/${path}`);
  const ann = await addMember(services, shop, "Ann", "owner");
  await shop.api("/webhooks", { url: ofKey });
  await createWebhook(services, await findSeller(services, ann, shop.id), { url: ofOwner });
  const dialog = page.getByRole("dialog");

  await page.goto(shop.url("/settings/keys"));
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(dialog.getByRole("listitem")).toHaveText([ofKey]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("First key is revoked. 1 webhook is paused")).toBeVisible();

  await page.goto(shop.url("/settings/team"));
  await page.getByRole("button", { name: "Actions for Ann" }).click();
  await page.getByRole("menuitem", { name: "Change role" }).click();
  await expect(dialog).not.toContainText("pauses");
  await dialog.getByRole("radio", { name: /^Staff/ }).check();
  await expect(dialog.getByRole("listitem")).toHaveText([ofOwner]);
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Actions for Ann" }).click();
  await page.getByRole("menuitem", { name: "Remove from shop" }).click();
  await expect(dialog.getByRole("listitem")).toHaveText([ofOwner]);
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("Ann is removed. 1 webhook is paused")).toBeVisible();

  await page.goto(shop.url());
  await expect(page.getByText("2 webhooks are paused")).toBeVisible();
  await page.getByRole("link", { name: "See why" }).click();
  const rows = page.getByRole("list", { name: "Webhooks" }).getByRole("listitem");
  await expect(rows).toContainText([/API key First key.*was revoked.*Rotate the secret/, /no longer has an owner's/]);
  await expectAccessible(page);
  await rows.first().getByRole("button", { name: "Resume" }).click();
  await expect(rows.first()).toContainText(/Active.*Belongs to Owner/);
});
