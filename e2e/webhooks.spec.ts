import { Webhook } from "standardwebhooks";
import { startReceiver } from "../test/receiver";
import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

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
