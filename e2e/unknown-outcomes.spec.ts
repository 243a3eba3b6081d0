import { loseNextAnswer } from "./support/lost-answer";
import { expectLoaded } from "./support/page-load";
import { expect, expectAccessible } from "./support/seller";
import { addMember, test as base, newEmail, PASSWORD, signIn } from "./support/team";

// The browser logs each broken connection.
const test = base.extend({
  page: async ({ page, pageProblems }, use) => {
    await use(page);
    pageProblems.push(...pageProblems.splice(0).filter((problem) => !problem.includes("net::ERR_FAILED")));
  },
});

const button = (scope, name: string) => scope.getByRole("button", { name, exact: true });

async function tryAgain(page): Promise<void> {
  await expect(page.getByText("It is safe to try again.")).toBeVisible();
  await page.locator("form [type=submit]").last().click();
}

test("Ship many does not call an order unshipped after a time-out", async ({ page, shop, services }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  for (const id of ["A", "B", "C"]) await shop.api("/orders", { id, paid: true, lines: [{ sku: "MUG", quantity: 2 }] });
  await page.goto(shop.url("/orders"));
  await page.getByLabel("Select all paid orders on this page").check();
  await button(page, "Ship").click();

  // Nothing is written to MySQL, or answered, while this row is locked.
  const dialog = page.getByRole("dialog");
  await services.placement.siteOf(shop.shard).db.transaction(async (tx) => {
    await tx.execute(`SELECT * FROM checkpoints WHERE shard = ${shop.shard} FOR UPDATE`);
    await button(page, "Ship 3 orders").click();
    await expect(dialog.getByRole("alert")).toBeVisible();
  });
  await expect(dialog.getByRole("alert")).toHaveText(/^Stockade gave no answer for 3 orders, which may or may not/);
  await button(page, "Try again").click();
  await expect(page.getByText("Shipped 3 orders")).toBeVisible();
  expect(await shop.api("/skus/MUG")).toMatchObject({ actual: 34, available: 34 });
});

test("New order cannot be changed until its outcome is known, and is placed once", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await page.goto(shop.url("/orders"));
  await button(page, "New order").click();
  await page.getByLabel("SKU 1").fill("MUG");
  await page.getByLabel("Quantity").fill("3");
  await loseNextAnswer(page);
  await button(page, "Place order").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expect(page.getByLabel("Quantity")).toBeDisabled();
  await expect(page.getByLabel("Order number")).toBeDisabled();
  await expect(page.getByText("may or may not have gone through")).toBeVisible();
  await expect(button(page, "Try again")).toBeFocused();
  await expectAccessible(page);
  await tryAgain(page);
  await expect(page.getByText(/^Order M-\w+ placed$/)).toBeVisible();
  expect(await shop.api("/skus/MUG")).toMatchObject({ available: 37 });
});

test("Create shop makes one shop, which can be deleted while it is empty", async ({ shop, services, otherBrowser }) => {
  const ann = await otherBrowser(await addMember(services, shop, "Ann", "staff"));
  const shops = ann.getByRole("list", { name: "Your shops" }).getByRole("link");
  await ann.goto(shop.url("/settings"));
  await ann.getByRole("link", { name: "New shop" }).click();
  await expect(ann.getByRole("heading", { level: 1 })).toHaveText("Open a shop");
  await ann.getByLabel("Shop name").fill("Tea");
  await loseNextAnswer(ann);
  await button(ann, "Create shop").click();
  await tryAgain(ann);
  await ann.getByRole("link", { name: "Settings" }).click();
  await expect(shops).toHaveText(["Test shop", "Tea"]);

  await button(ann, "Delete shop").click();
  await loseNextAnswer(ann);
  await button(ann.getByRole("dialog"), "Delete shop").click();
  await tryAgain(ann);
  await ann.waitForURL(shop.url());
  await expectLoaded(ann);
  await ann.getByRole("link", { name: "Settings" }).click();
  await expect(shops).toHaveText(["Test shop"]);
});

test("Change password knows its own first try", async ({ shop, services, otherBrowser }) => {
  const user = await addMember(services, shop, "Ann", "staff");
  const ann = await otherBrowser(user);
  await ann.goto(shop.url("/settings"));
  await ann.getByLabel("Current password").fill(PASSWORD);
  await ann.getByLabel("New password").fill("the second password");
  await loseNextAnswer(ann);
  await button(ann, "Change password").click();
  await tryAgain(ann);
  await expect(ann.getByText("Your password is changed")).toBeVisible();

  const phone = await otherBrowser();
  await phone.goto(shop.url("/orders?status=paid"));
  await signIn(phone, user.email, "the second password");
  await phone.waitForURL(shop.url("/orders?status=paid"));
});

test("Sign out says so when the account may still be signed in", async ({ shop, services, otherBrowser }) => {
  const ann = await otherBrowser(await addMember(services, shop, "Ann", "staff"));
  await ann.goto(shop.url());
  await loseNextAnswer(ann, { arrives: false });
  await ann.getByRole("button", { name: "Account" }).click();
  await ann.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(ann.getByRole("dialog")).toContainText("You may still be signed in");
  await button(ann, "Try again").click();
  await expect(ann.getByRole("heading", { name: "Sign in", exact: true })).toBeVisible();
  expect((await ann.request.get(shop.url("/data/team"))).status()).toBe(401);
});

test("a sale is scheduled once, and not again after it was called off", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 40 });
  async function schedule(): Promise<void> {
    await button(page, "Schedule a sale").click();
    await page.getByLabel("Name", { exact: true }).fill("spring");
    await button(page, "Add Mug").click();
    await page.getByLabel("Yes, it is exclusive").check();
    await page.getByLabel("Starts").fill("2100-01-01T10:00");
    await page.getByLabel("Ends").fill("2100-01-01T11:00");
    await button(page, "Schedule").click();
  }
  await page.goto(shop.url("/sales"));
  await loseNextAnswer(page);
  await schedule();
  await tryAgain(page);
  await button(page, "Call off").click();
  await button(page, "End sale").click();
  await expect(page.getByRole("status").getByText("Called off")).toBeVisible();

  await page.goto(shop.url("/sales"));
  await schedule();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("There is already a sale with this name.");
});

test("Create key leaves no second key that nobody has seen", async ({ page, shop }) => {
  await page.goto(shop.url("/settings/keys"));
  await button(page, "Create key").click();
  await page.getByLabel("Name").fill("Till");
  await loseNextAnswer(page);
  await page.getByLabel("Name").press("Enter");
  await tryAgain(page);
  const secret = await page.getByText(/^stk_\w{40}$/).innerText();
  await page.reload();
  await expect(page.getByRole("row", { name: "Till" })).toHaveText([new RegExp(secret.slice(-4))]);
});

test("an invitation is made once, admits its person, and their removal is told as done", async ({
  page,
  shop,
  otherBrowser,
}) => {
  await page.goto(shop.url("/settings/team"));
  await button(page, "Invite").click();
  await page.getByLabel("Who is it for?").fill("Ann");
  await loseNextAnswer(page);
  await button(page, "Create link").click();
  await tryAgain(page);
  const link = await page.getByRole("group", { name: "Invitation link" }).locator("code").textContent();
  await button(page, "Done").click();
  expect((await (await page.request.get(shop.url("/data/team"))).json()).invitations).toHaveLength(1);

  const ann = await otherBrowser();
  await ann.goto(link);
  await ann.getByLabel("Your name").fill("Ann Lee");
  await ann.getByLabel("Email").fill(newEmail());
  await ann.getByLabel("Password").fill(PASSWORD);
  await loseNextAnswer(ann);
  await button(ann, "Create account").click();
  await tryAgain(ann);
  await ann.waitForURL(shop.url());

  await page.reload();
  await button(page, "Actions for Ann Lee").click();
  await page.getByRole("menuitem", { name: "Remove from shop" }).click();
  await loseNextAnswer(page);
  await button(page, "Remove").click();
  await tryAgain(page);
  await expect(page.getByText("Ann Lee is removed.")).toBeVisible();

  await ann.goto(new URL("/", link).href);
  await expect(ann.getByRole("heading", { name: "You are not in any shop", exact: true })).toBeVisible();
  await expect(ann.getByRole("textbox")).toHaveCount(0);
});
