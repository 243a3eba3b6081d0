import { expect, expectAccessible } from "./support/seller";
import { addMember, newEmail, newUser, PASSWORD, signIn, test } from "./support/team";

async function invite(page, name, role) {
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await page.getByLabel("Who is it for?").fill(name);
  await page.getByRole("radio", { name: new RegExp(`^${role}`) }).check();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByRole("group", { name: "Invitation link" }).locator("code").textContent();
  await page.getByRole("button", { name: "Done" }).click();
  return link;
}

async function choose(page, member, action) {
  await page.getByRole("button", { name: `Actions for ${member}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

const row = (page, text) => page.getByRole("row").filter({ hasText: text });
const shopName = (page) => page.getByRole("button", { name: "Switch shop" });

test("a link admits one person, new or known, unless it is revoked", async ({ page, shop, services, otherBrowser }) => {
  await page.goto(shop.url("/settings/team"));
  const forAnn = await invite(page, "Ann", "Staff");
  const forBo = await invite(page, "Bo", "Read-only");
  const forCy = await invite(page, "Cy", "Owner");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke the invitation for Cy" }).click();
  await expect(page.getByText("The link for Cy no longer works.")).toBeVisible();

  const ann = await otherBrowser();
  await ann.goto(forAnn);
  await expect(ann.getByText("Owner invited you, with the role Staff.")).toBeVisible();
  await ann.getByLabel("Your name").fill("Ann Lee");
  await ann.getByLabel("Email").fill(newEmail());
  await ann.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(ann);
  await ann.getByRole("button", { name: "Create account" }).click();
  await expect(shopName(ann)).toContainText("Test shop");

  const bo = await otherBrowser();
  for (const [dead, why] of [
    [forAnn, "has already been used"],
    [forCy, "was revoked"],
    [forCy.slice(0, -1), "is incomplete"],
  ]) {
    await bo.goto(dead);
    await expect(bo.getByRole("heading", { name: "This link does not work", exact: true })).toBeVisible();
    await expect(bo.getByText(why)).toBeVisible();
  }
  const { email } = await newUser(services, "Bo Chen");
  await bo.goto(forBo);
  await bo.getByLabel("Your name").fill("Bo");
  await bo.getByLabel("Email").fill(email);
  await bo.getByLabel("Password").fill("a different password");
  await bo.getByRole("button", { name: "Create account" }).click();
  await expect(bo.getByText("This email already has an account.")).toBeVisible();
  await bo.getByRole("button", { name: "I have an account" }).click();
  await signIn(bo, email, PASSWORD);
  await bo.getByRole("button", { name: "Join shop" }).click();
  await expect(shopName(bo)).toContainText("Test shop");

  await page.reload();
  await expect(row(page, "Ann Lee")).toContainText("Staff");
  await expect(row(page, "Bo Chen")).toContainText("Read-only");
  await expect(page.getByText("Open invitations")).toBeHidden();
});

test("a new role and a removal reach an open page, and a shop keeps an owner", async ({
  page,
  shop,
  services,
  otherBrowser,
}) => {
  const ann = await otherBrowser(await addMember(services, shop, "Ann", "staff"));
  await ann.goto(shop.url("/inventory"));
  await expect(ann.getByRole("button", { name: "Add product" })).toBeVisible();

  await page.goto(shop.url("/settings/team"));
  await choose(page, "Owner", "Leave shop");
  await page.getByRole("button", { name: "Leave shop" }).click();
  await expect(page.getByText("A shop always keeps an owner.")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();

  await choose(page, "Ann", "Change role");
  await page.getByRole("radio", { name: /^Read-only/ }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(row(page, "Ann")).toContainText("Read-only");
  await expect(ann.getByRole("button", { name: "Add product" })).toBeHidden();

  await choose(page, "Ann", "Remove from shop");
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByText("Ann is removed.")).toBeVisible();
  expect((await ann.request.get(shop.url("/data/inventory"))).status()).toBe(404);
  await expect(ann.getByText("Your account no longer has access to this shop.")).toBeVisible();
});

test("a member opens a shop of their own, renames it, and leaves the first", async ({
  shop,
  services,
  otherBrowser,
}) => {
  const ann = await otherBrowser(await addMember(services, shop, "Ann", "viewer"));
  await ann.goto(shop.url("/settings"));
  await expect(ann.getByText("Only an owner can rename it.")).toBeVisible();
  await ann.getByRole("link", { name: "New shop" }).click();
  await ann.waitForURL("**/welcome");
  await expect(ann.getByRole("link", { name: "Back to my shop" })).toBeVisible();
  await ann.getByLabel("Shop name").fill("Tea");
  await ann.getByRole("button", { name: "Create shop" }).click();
  await ann.getByRole("link", { name: "Settings" }).click();
  await ann.getByLabel("Shop name").fill("茶 <b>& cake");
  await ann.getByRole("button", { name: "Rename" }).click();
  await expect(shopName(ann)).toContainText("茶 <b>& cake");
  const shops = ann.getByRole("list", { name: "Your shops" }).getByRole("listitem");
  await expect(shops).toHaveText(["Test shopRead-only", "茶 <b>& cakeOwner"]);
  await expectAccessible(ann);

  await ann.goto(shop.url("/settings/team"));
  await expect(ann.getByRole("button", { name: "Actions for Ann" })).toBeVisible();
  await expect(ann.getByRole("button", { name: /^(Invite|Actions for Owner)$/ })).toHaveCount(0);
  await choose(ann, "Ann", "Leave shop");
  await ann.getByRole("button", { name: "Leave shop" }).click();
  await expect(shopName(ann)).toContainText("茶");
});

test("a new password ends the other sessions, whether changed or set from a sign-in link", async ({
  server,
  shop,
  services,
  otherBrowser,
}) => {
  const user = await addMember(services, shop, "Ann", "staff");
  const [desk, phone] = [await otherBrowser(user), await otherBrowser(user)];
  const statusOn = async (device) => (await device.request.get(shop.url("/data/team"))).status();
  await desk.goto(shop.url("/settings"));
  await desk.getByLabel("Current password").fill("not the password");
  await desk.getByLabel("New password").fill("the second password");
  await desk.getByRole("button", { name: "Change password" }).click();
  await expect(desk.getByText("That is not your current password.")).toBeVisible();
  expect(await statusOn(phone)).toBe(200);
  await desk.getByLabel("Current password").fill(PASSWORD);
  await desk.getByRole("button", { name: "Change password" }).click();
  await expect(desk.getByText("Your password is changed")).toBeVisible();
  expect([await statusOn(desk), await statusOn(phone)]).toEqual([200, 401]);

  await phone.goto(shop.url());
  await signIn(phone, user.email, PASSWORD);
  await expect(phone.getByText("That email and password do not match.")).toBeVisible();

  const [{ link }, unknown] = await Promise.all([
    server.json("sign-in-link", "--email", user.email.toUpperCase()),
    server.run("sign-in-link", "--email", "nobody@example.com"),
  ]);
  expect(unknown).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^No account has the email nobody@example.com.$/m),
  });
  // The command does not know which port this server was given.
  const recovery = `/recover${new URL(link).search}`;
  await phone.goto(server.url + recovery);
  await phone.getByLabel("New password").fill("the third password");
  await expectAccessible(phone);
  await phone.getByRole("button", { name: "Save and sign in" }).click();
  await expect(shopName(phone)).toContainText("Test shop");
  expect(await statusOn(desk)).toBe(401);

  await desk.goto(server.url + recovery);
  await expect(desk.getByRole("heading", { name: "This link does not work", exact: true })).toBeVisible();
  await desk.getByRole("link", { name: "Sign in" }).click();
  await signIn(desk, user.email, "the third password");
  await expect(shopName(desk)).toContainText("Test shop");
});
